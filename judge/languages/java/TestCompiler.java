package judge;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;
import javax.lang.model.element.*;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler.CompilationTask;

/**
 * Compiles each group of a problem's tests by itself, against submission.bundle, so that an error costs only that group.
 *
 * <p>A group is the names of its files, one on each line, with the file of tests first. It gives groups/N.json and, if
 * it compiles, groups/N.bundle.
 */
final class TestCompiler implements TaskListener {
    private final Set<String> ofSubmission;
    /** These names mean something of the submission's here, but would mean something else without it. */
    private final Set<String> shadowed = new TreeSet<>();
    private boolean usesSubmission;
    private Trees trees;
    private Elements elements;

    private TestCompiler(Set<String> ofSubmission) {
        this.ofSubmission = new HashSet<>(ofSubmission);
    }

    /** Writes the submission's classes to the folder "submission", and returns their names. */
    static Set<String> unpack(File junit) throws IOException {
        Map<String, byte[]> submission = Bundle.read("submission.bundle").classes;
        try (ZipFile jar = new ZipFile(junit)) { // A library's class replaces the submission's.
            submission.keySet().removeIf(name -> jar.getEntry(name.replace('.', '/') + ".class") != null);
        }
        for (Map.Entry<String, byte[]> entry : submission.entrySet()) {
            Path path = Path.of("submission", entry.getKey().replace('.', '/') + ".class");
            Files.createDirectories(path.getParent());
            Files.write(path, entry.getValue());
        }
        return submission.keySet();
    }

    static int build(File junit, String[] groups, Predicate<CompilationTask> succeeds) throws IOException {
        Set<String> submission = unpack(junit);
        Files.createDirectory(Path.of("groups"));
        for (int i = 0; i < groups.length; i++) {
            TestCompiler names = new TestCompiler(submission);
            Compiler compiler = new Compiler(true, List.of(junit, new File("submission")), groups[i].split("\n"), task -> {
                names.listenTo((JavacTask) task);
                return succeeds.test(task);
            });
            boolean isCompiled = compiler.compile(false);
            if (isCompiled) Bundle.write("groups/" + i + ".bundle", compiler.classes, Set.of());
            String errors = isCompiled ? "" : compiler.errors + " ";
            Files.writeString(Path.of("groups/" + i + ".json"), "{\"errors\":" + JsonWriter.quote(errors)
                    + ",\"classes\":" + list(compiler.ofFirstFile) + ",\"shadowed\":" + list(names.shadowed)
                    + ",\"uses_submission\":" + names.usesSubmission + "}");
        }
        return 0;
    }

    static String list(Collection<String> texts) {
        return texts.stream().map(JsonWriter::quote).collect(Collectors.joining(",", "[", "]"));
    }

    private void listenTo(JavacTask task) {
        trees = Trees.instance(task);
        elements = task.getElements();
        task.addTaskListener(this);
    }

    @Override
    public void finished(TaskEvent event) {
        CompilationUnitTree unit = event.getCompilationUnit();
        if (event.getKind() != TaskEvent.Kind.PARSE && event.getKind() != TaskEvent.Kind.ANALYZE) return;
        for (Tree declaration : unit.getTypeDecls()) {
            if (!(declaration instanceof ClassTree type)) continue;
            if (event.getKind() == TaskEvent.Kind.PARSE) { // A class of the tests replaces the submission's.
                ofSubmission.remove((unit.getPackageName() == null ? "" : unit.getPackageName() + ".") + type.getSimpleName());
            } else if (event.getTypeElement().getSimpleName().contentEquals(type.getSimpleName())) {
                new NameScanner().scan(new TreePath(new TreePath(unit), type), null);
            }
        }
    }

    private boolean isOfSubmission(Element element) {
        if (element == null || element instanceof PackageElement) return false;
        while (element.getEnclosingElement() != null && !(element.getEnclosingElement() instanceof PackageElement)) {
            element = element.getEnclosingElement();
        }
        return element instanceof TypeElement type && ofSubmission.contains(type.getQualifiedName().toString());
    }

    private boolean hasAnotherMeaning(String name, Element meaning, CompilationUnitTree unit) {
        boolean isMethod = meaning instanceof ExecutableElement;
        List<String> onDemand = new ArrayList<>(List.of("java.lang"));
        for (ImportTree declaration : unit.getImports()) {
            if (!(declaration.getQualifiedIdentifier() instanceof MemberSelectTree imported)) continue;
            String owner = imported.getExpression().toString();
            boolean isByName = imported.getIdentifier().contentEquals(name);
            if (isByName && !declaration.isStatic()) return false;
            if (isByName || imported.getIdentifier().contentEquals("*")) onDemand.add(owner);
        }
        if (!isMethod && List.of("java", "javax", "org", "com", "net", "junit").contains(name)) return true;
        for (String owner : onDemand) {
            TypeElement type = isMethod ? null : elements.getTypeElement(owner + "." + name);
            if (type != null && type.getModifiers().contains(Modifier.PUBLIC) && !isOfSubmission(type)) return true;
            TypeElement holder = elements.getTypeElement(owner);
            if (holder == null || isOfSubmission(holder)) continue;
            for (Element member : elements.getAllMembers(holder)) {
                boolean isAlike = member.getSimpleName().contentEquals(name) && isMethod == member instanceof ExecutableElement;
                if (isAlike && member.getModifiers().contains(Modifier.STATIC)) return true;
            }
        }
        return false;
    }

    private final class NameScanner extends TreePathScanner<Void, Void> {
        private final Set<Element> seen = new HashSet<>();

        @Override
        public Void visitIdentifier(IdentifierTree identifier, Void unused) {
            Element meaning = trees.getElement(getCurrentPath());
            if (isOfSubmission(meaning) && seen.add(meaning)) {
                usesSubmission = true;
                String name = identifier.getName().toString();
                if (hasAnotherMeaning(name, meaning, getCurrentPath().getCompilationUnit())) shadowed.add(name);
            }
            return null;
        }

        @Override
        public Void visitMemberSelect(MemberSelectTree selection, Void unused) {
            usesSubmission = usesSubmission || isOfSubmission(trees.getElement(getCurrentPath()));
            return super.visitMemberSelect(selection, unused);
        }
    }
}
