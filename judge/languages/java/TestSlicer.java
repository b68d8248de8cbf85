package judge;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.Predicate;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.tools.*;
import javax.tools.JavaCompiler.CompilationTask;

/**
 * Compiles each group of tests with no submission, so that a problem with no reference can still run them.
 *
 * <p>Whatever does not compile gives way to calls of Gap, round after round, and every line keeps its number. The
 * arguments and products are TestCompiler's, but the errors are only the tests' own. A group has no classes if it could
 * not be made to compile.
 */
final class TestSlicer {
    private static final int MOST_ROUNDS = 20;
    private static final String CALL = "judge.Gap.call();", STOP = "throw judge.Gap.stop();";
    /** javac takes a tenth of a second over AssertJ's overloads if an argument has no type, so at first they are masked. */
    private static final String SLOW = "assertThat", MASK = "Masked.___";

    private final Map<String, String> texts = new HashMap<>();
    private final Set<String> ownErrors = new LinkedHashSet<>();
    /** The names of the methods, classes and annotated fields that are gone. JUnit may miss them. */
    private final Set<String> removed = new TreeSet<>();
    /** The variables that the submission would have given a value. */
    private final Set<String> unset = new HashSet<>();
    private boolean hasChanged, isMasked, compiles;

    static int build(File junit, String[] groups, Predicate<CompilationTask> succeeds) throws IOException {
        TestCompiler.unpack(junit);
        Files.createDirectory(Path.of("groups"));
        List<File> classPath = List.of(junit, new File("submission"), new File(System.getProperty("java.class.path")));
        for (int i = 0; i < groups.length; i++) {
            String[] files = groups[i].split("\n");
            TestSlicer slicer = new TestSlicer();
            slicer.slice(classPath, files);
            Compiler compiler = new Compiler(true, classPath, files, succeeds);
            compiler.texts.putAll(slicer.texts);
            boolean isCompiled = slicer.compiles && compiler.compile(false);
            if (isCompiled) Bundle.write("groups/" + i + ".bundle", compiler.classes, Set.of());
            Files.writeString(Path.of("groups/" + i + ".json"), "{\"errors\":" + JsonWriter.quote(String.join("\n", slicer.ownErrors))
                    + ",\"classes\":" + TestCompiler.list(isCompiled ? compiler.ofFirstFile : Set.of())
                    + ",\"removed\":" + TestCompiler.list(slicer.removed) + "}");
        }
        return 0;
    }

    private void slice(List<File> classPath, String[] files) throws IOException {
        for (String file : files) texts.put(file, Files.readString(Path.of(file)));
        isMasked = texts.values().stream().anyMatch(text -> text.contains("org.assertj"));
        for (int round = 0; round < MOST_ROUNDS && !compiles && ownErrors.isEmpty(); round++) {
            DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
            Compiler compiler = new Compiler(true, classPath, files, task -> removeBrokenParts((JavacTask) task, said));
            String call = "(?m)((?:^|[;{}]|->)[ \\t]*)" + SLOW + "\\(";
            texts.forEach((file, text) -> compiler.texts.put(file, isMasked ? text.replaceAll(call, "$1" + MASK + "(") : text));
            if (compiler.compile(false, said)) continue;
            if (!isMasked) return;
            isMasked = false;
        }
    }

    /** Returns false if another round would not help. */
    private boolean removeBrokenParts(JavacTask task, DiagnosticCollector<JavaFileObject> said) {
        try {
            Iterable<? extends CompilationUnitTree> units = task.parse();
            if (!errorsIn(said).isEmpty()) {
                if (!hasChanged && !isMasked) errorsIn(said).forEach(error -> ownErrors.add(error.toString()));
                return false;
            }
            task.analyze();
            compiles = errorsIn(said).isEmpty() && !isMasked;
            Map<String, String> before = Map.copyOf(texts);
            List<TestErrors> byFile = new ArrayList<>();
            Set<String> methods = new HashSet<>();
            units.forEach(unit -> byFile.add(new TestErrors(task, unit, errorsIn(said))));
            byFile.forEach(errors -> methods.addAll(errors.methodNames()));
            for (TestErrors errors : byFile) {
                errors.own(!hasChanged, methods).forEach(error -> ownErrors.add(error.replace(MASK, SLOW)));
                texts.compute(errors.unit.getSourceFile().getName(), (file, text) -> new Rewriting(errors, text).result());
            }
            hasChanged = true;
            return !texts.equals(before);
        } catch (IOException | RuntimeException | AssertionError crash) { // javac is not made to go on after errors.
            return false;
        }
    }

    private static List<Diagnostic<? extends JavaFileObject>> errorsIn(DiagnosticCollector<JavaFileObject> said) {
        return said.getDiagnostics().stream().filter(one -> one.getKind() == Diagnostic.Kind.ERROR)
                .filter(one -> !one.getMessage(Locale.ROOT).matches("(?s).*symbol: +variable Masked\\b.*")).toList();
    }

    private final class Rewriting {
        private final TestErrors errors;
        private final String text;

        Rewriting(TestErrors errors, String text) {
            this.errors = errors;
            this.text = text;
        }

        String result() {
            List<TreePath> parts = new ArrayList<>(errors.brokenParts());
            for (TreePath part : parts) {
                if (part.getLeaf() instanceof ExpressionStatementTree statement && statement.getExpression() instanceof AssignmentTree it) {
                    unset.add(it.getVariable().toString().replaceFirst(".*\\.", ""));
                }
            }
            errors.allPaths.stream().filter(this::assumesSomethingUnset).forEach(parts::add);
            parts.sort(Comparator.comparing((TreePath part) -> errors.start(part.getLeaf())).thenComparing(part -> -errors.end(part.getLeaf())));
            StringBuilder result = new StringBuilder();
            int done = 0;
            for (TreePath part : parts) {
                int start = errors.start(part.getLeaf()), end = errors.end(part.getLeaf());
                if (start < done) continue;
                result.append(text, done, start);
                Filling filling = new Filling(start);
                fill(part, filling);
                result.append(filling.upTo(end));
                done = end;
            }
            return result.append(text.substring(done)).toString();
        }

        /** Whether such a test is skipped is the submission's doing. */
        private boolean assumesSomethingUnset(TreePath path) {
            if (!(path.getLeaf() instanceof ExpressionStatementTree statement) || unset.isEmpty()) return false;
            String code = statement.toString().replaceAll("\"(\\\\.|[^\"\\\\])*+\"", "");
            return code.matches("(?s)([\\w.]+\\.)?assum\\w+\\(.*") && Arrays.stream(code.split("\\W+")).anyMatch(unset::contains);
        }

        private void fill(TreePath part, Filling filling) {
            Tree tree = part.getLeaf(), parent = part.getParentPath().getLeaf();
            if (tree instanceof ImportTree) return;
            if (tree instanceof MethodTree method) {
                removed.add(method.getName().toString());
            } else if (tree instanceof ClassTree type) {
                removed.add(type.getSimpleName().toString());
            } else if (parent instanceof ClassTree && tree instanceof VariableTree field) {
                boolean isInInterface = parent.getKind() == Tree.Kind.INTERFACE;
                if (isInInterface || !field.getModifiers().getAnnotations().isEmpty()) removed.add(field.getName().toString());
                if (isInInterface || field.getInitializer() == null) return;
                filling.add(field.getModifiers().getFlags().contains(Modifier.STATIC) ? "static {" : "{");
                assign(part, new TreePath(part, field.getInitializer()), filling);
                filling.add("}");
            } else {
                if (parent instanceof ClassTree && tree instanceof BlockTree block && block.isStatic()) filling.add("static ");
                filling.add("{");
                fillStatement(part, filling);
                filling.add("}");
            }
        }

        private void fillStatement(TreePath part, Filling filling) {
            Tree tree = part.getLeaf();
            if (tree instanceof VariableTree variable) {
                if (variable.getInitializer() != null) assign(part, new TreePath(part, variable.getInitializer()), filling);
            } else if (tree instanceof ExpressionStatementTree statement) {
                TreePath expression = new TreePath(part, statement.getExpression());
                if (statement.getExpression() instanceof AssignmentTree assignment) {
                    assign(new TreePath(expression, assignment.getVariable()), new TreePath(expression, assignment.getExpression()), filling);
                } else {
                    evaluateParts(expression, filling);
                }
            } else if (tree instanceof ReturnTree statement && statement.getExpression() != null) {
                evaluate(new TreePath(part, statement.getExpression()), filling);
                filling.add(STOP);
            } else {
                boolean cannotGoOn = tree instanceof ThrowTree || tree instanceof YieldTree || part.getParentPath().getLeaf() instanceof MethodTree;
                filling.add(cannotGoOn ? STOP : CALL);
            }
        }

        /** A variable that is declared here, or whose type is unknown, goes too, so nothing sees that it lacks its object. */
        private void assign(TreePath variable, TreePath value, Filling filling) {
            boolean goesToo = variable.getLeaf() instanceof VariableTree || TestErrors.isUnknown(errors.trees.getTypeMirror(variable));
            if (goesToo && value.getLeaf() instanceof NewClassTree made && made.getClassBody() == null
                    && made.getArguments().stream().allMatch(it -> it instanceof LiteralTree && it.getKind() != Tree.Kind.STRING_LITERAL)) {
                filling.add("judge.Gap.object();");
                return;
            }
            evaluate(value, filling);
            filling.add(CALL);
        }

        /** Keeps what can be evaluated, such as an argument that reads a file, in Java's order. */
        private void evaluate(TreePath path, Filling filling) {
            Tree tree = path.getLeaf();
            boolean isName = tree instanceof IdentifierTree || tree instanceof MemberSelectTree;
            if (errors.dependsOnSubmission(path)) {
                if (!(tree instanceof IdentifierTree)) evaluateParts(path, filling);
            } else if (isName ? errors.trees.getElement(path) instanceof VariableElement && !tree.toString().endsWith("super")
                    : !(tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree
                            || tree instanceof NewArrayTree array && array.getType() == null)) {
                filling.keep(errors.start(tree), errors.end(tree));
            }
        }

        private void evaluateParts(TreePath path, Filling filling) {
            Tree tree = path.getLeaf();
            List<Tree> parts = new ArrayList<>();
            if (tree instanceof MemberSelectTree selection) {
                evaluate(new TreePath(path, selection.getExpression()), filling);
                return;
            }
            if (tree instanceof MethodInvocationTree call) {
                if (call.getMethodSelect() instanceof MemberSelectTree selection) {
                    evaluate(new TreePath(new TreePath(path, selection), selection.getExpression()), filling);
                }
                parts.addAll(call.getArguments());
            } else if (tree instanceof NewClassTree made) {
                parts.addAll(made.getArguments());
            } else if (tree instanceof ParenthesizedTree inner) {
                parts.add(inner.getExpression());
            } else if (tree instanceof TypeCastTree cast) {
                parts.add(cast.getExpression());
            }
            for (Tree part : parts) evaluate(new TreePath(path, part), filling);
            filling.add(CALL);
        }

        /** The text that takes a part's place. What it keeps stays on its line. */
        private final class Filling {
            private final StringBuilder code = new StringBuilder();
            private int position;

            Filling(int start) {
                position = start;
            }

            void add(String words) {
                code.append(words);
            }

            void keep(int start, int end) {
                upTo(start).append("judge.Gap.pass(").append(text, start, end).append(");");
                position = end;
            }

            StringBuilder upTo(int end) {
                return code.append(text.substring(position, end).replaceAll("[^\n]", ""));
            }
        }
    }
}
