package judge;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.Elements;
import javax.tools.*;

/** Sorts the errors in a file of tests that was compiled with no submission: some only follow from a missing name. */
final class TestErrors {
    final CompilationUnitTree unit;
    final Trees trees;
    final List<TreePath> allPaths;
    private final Elements elements;
    private final List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>();

    TestErrors(JavacTask task, CompilationUnitTree unit, List<Diagnostic<? extends JavaFileObject>> ofAllFiles) {
        this.unit = unit;
        trees = Trees.instance(task);
        elements = task.getElements();
        allPaths = below(new TreePath(unit));
        for (var error : ofAllFiles) {
            if (error.getSource() != null && error.getSource().getName().equals(unit.getSourceFile().getName())) errors.add(error);
        }
    }

    int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    /** Returns, for each error, the smallest statement, member, class or import that can be removed with it. */
    List<TreePath> brokenParts() {
        return errors.stream().filter(error -> !isUndeclaredException(error))
                .map(error -> partAround(pathAt(error.getPosition()))).filter(Objects::nonNull).toList();
    }

    /** Returns the names of the file's methods. javac does not list one as a member if its types are unknown. */
    List<String> methodNames() {
        return allPaths.stream().map(TreePath::getLeaf).filter(MethodTree.class::isInstance).map(it -> ((MethodTree) it).getName().toString()).toList();
    }

    /** Returns the errors that no submission could avoid, in javac's words. */
    List<String> own(boolean isUnchanged, Set<String> methodsOfGroup) {
        List<String> own = new ArrayList<>();
        for (var error : errors) {
            TreePath path = pathAt(error.getPosition()), part = partAround(path);
            if (part == null || inheritsUnknown(path)) continue;
            boolean isOwn;
            if (isUndeclaredException(error)) isOwn = !hasUnknownType(memberAround(part));
            else if (!isUnchanged || error.getCode().contains("ambiguous")) isOwn = false;
            else if (isAboutAName(error)) isOwn = isBeyondTheSubmission(path, error.getMessage(Locale.ROOT));
            else isOwn = !mayHaveWrongTypes(error.getCode().matches(".*(might|missing.ret).*") ? memberAround(part) : part);
            if (isOwn) own.add(isUnchanged ? error.toString() : describe(error.getLineNumber(), error.getMessage(Locale.ROOT)));
        }
        if (isUnchanged) own.addAll(unknownMethods(methodsOfGroup));
        return own;
    }

    boolean dependsOnSubmission(TreePath path) {
        return hasUnknownType(path) || errors.stream().anyMatch(error -> !isUndeclaredException(error) && holds(path, error.getPosition()));
    }

    /** Such an error is kept until its method has no unknown name left, since one of those might catch the exception. */
    private static boolean isUndeclaredException(Diagnostic<?> error) {
        return error.getCode().contains("unreported.exception");
    }

    private boolean holds(TreePath path, long position) {
        return start(path.getLeaf()) <= position && position < end(path.getLeaf());
    }

    static boolean isUnknown(TypeMirror type) {
        if (type == null) return false;
        return switch (type.getKind()) {
            case ERROR -> true;
            case ARRAY -> isUnknown(((ArrayType) type).getComponentType());
            case WILDCARD -> isUnknown(((WildcardType) type).getExtendsBound()) || isUnknown(((WildcardType) type).getSuperBound());
            case DECLARED -> ((DeclaredType) type).getTypeArguments().stream().anyMatch(TestErrors::isUnknown) || hasUnknownParent(type);
            case EXECUTABLE -> ((ExecutableType) type).getParameterTypes().stream().anyMatch(TestErrors::isUnknown)
                    || ((ExecutableType) type).getThrownTypes().stream().anyMatch(TestErrors::isUnknown);
            default -> false;
        };
    }

    private static boolean hasUnknownParent(TypeMirror type) {
        if (type.getKind() != TypeKind.DECLARED) return type.getKind() == TypeKind.ERROR;
        TypeElement element = (TypeElement) ((DeclaredType) type).asElement();
        return hasUnknownParent(element.getSuperclass()) || element.getInterfaces().stream().anyMatch(TestErrors::hasUnknownParent);
    }

    /** A call that javac rejects has no type either, so only the names in it count. */
    private boolean hasUnknownType(TreePath top) {
        for (TreePath path : below(top)) {
            boolean isCallee = path.getParentPath().getLeaf() instanceof MethodInvocationTree call && call.getMethodSelect() == path.getLeaf();
            boolean isName = path.getLeaf() instanceof IdentifierTree || path.getLeaf() instanceof MemberSelectTree;
            TypeMirror type = isName ? trees.getTypeMirror(path) : null;
            if (isUnknown(type) && !(isCallee && type.getKind() == TypeKind.ERROR)) return true;
            if (type instanceof ExecutableType method && isUnknown(method.getReturnType())) return true;
        }
        return errors.stream().anyMatch(error -> isAboutAName(error) && holds(top, error.getPosition()));
    }

    private static boolean isAboutAName(Diagnostic<?> error) {
        return error.getCode().matches(".*(cant.resolve|doesnt.exist|static.imp|import.static|cant.access).*");
    }

    /** A submission can define a type or a package, and whatever a test imports from those. */
    private boolean isBeyondTheSubmission(TreePath name, String message) {
        Tree parent = name.getParentPath().getLeaf();
        if (parent instanceof AnnotationTree) return name.getLeaf() instanceof IdentifierTree && !hasUnknownImport(false);
        if (name.getLeaf() instanceof MemberSelectTree selection) return hasKnownClass(new TreePath(name, selection.getExpression()));
        boolean mayBeAType = message.matches("(?s).*symbol: +class .*") || parent instanceof MemberSelectTree || parent instanceof MemberReferenceTree;
        boolean mayBeOfAnEnum = parent.getKind().name().contains("CASE");
        return name.getLeaf() instanceof IdentifierTree && !mayBeAType && !mayBeOfAnEnum && !hasUnknownImport(true);
    }

    private boolean hasKnownClass(TreePath expression) {
        TypeMirror type = trees.getTypeMirror(expression);
        return type != null && type.getKind() == TypeKind.DECLARED && !hasUnknownParent(type) && !mayHaveWrongTypes(expression);
    }

    /** Where javac infers a type from one that is unknown, it may settle for Object. */
    private boolean mayHaveWrongTypes(TreePath top) {
        TreePath member = memberAround(top);
        boolean isInferred = false;
        for (TreePath path = top; path != member; path = path.getParentPath()) {
            isInferred |= path.getLeaf() instanceof LambdaExpressionTree && top.getLeaf() instanceof StatementTree;
        }
        for (TreePath path : below(top)) {
            Element meaning = path.getLeaf() instanceof IdentifierTree ? trees.getElement(path) : null;
            if (meaning instanceof VariableElement && trees.getTree(meaning) instanceof VariableTree variable && !meaning.getKind().isField()) {
                isInferred |= variable.getType() == null || end(variable.getType()) < 0;
            }
        }
        return hasUnknownType(isInferred ? member : top);
    }

    private boolean hasUnknownImport(boolean isStatic) {
        return unit.getImports().stream().anyMatch(one -> one.isStatic() == isStatic && dependsOnSubmission(new TreePath(new TreePath(unit), one)));
    }

    /** javac says nothing of a misspelt method if one of its arguments has no type. */
    private List<String> unknownMethods(Set<String> methodsOfGroup) {
        List<String> found = new ArrayList<>();
        for (TreePath path : allPaths) {
            if (!(path.getLeaf() instanceof MethodInvocationTree call) || inheritsUnknown(path)) continue;
            TreePath callee = new TreePath(path, call.getMethodSelect());
            if (!dependsOnSubmission(path)) continue;
            List<TypeElement> owners = new ArrayList<>();
            String name;
            if (call.getMethodSelect() instanceof MemberSelectTree selection) {
                TreePath receiver = new TreePath(callee, selection.getExpression());
                if (!hasKnownClass(receiver)) continue;
                name = selection.getIdentifier().toString();
                owners.addAll(List.of((TypeElement) ((DeclaredType) trees.getTypeMirror(receiver)).asElement(), elements.getTypeElement("java.lang.Object")));
            } else {
                if (hasUnknownImport(true)) continue;
                name = call.getMethodSelect().toString();
                owners.addAll(classesAround(path));
                for (ImportTree one : unit.getImports()) {
                    MemberSelectTree imported = (MemberSelectTree) one.getQualifiedIdentifier();
                    boolean fits = one.isStatic() && List.of("*", name).contains(imported.getIdentifier().toString());
                    if (fits) owners.add(elements.getTypeElement(imported.getExpression().toString()));
                }
            }
            boolean mayExist = name.equals("this") || name.equals("super") || methodsOfGroup.contains(name) || owners.stream().anyMatch(owner -> owner == null
                    || hasUnknownParent(owner.asType())
                    || hasMember(owner.asType(), name));
            if (!mayExist) found.add(describe(unit.getLineMap().getLineNumber(start(call)), "cannot find symbol: method " + name));
        }
        return found;
    }

    /** Elements.getAllMembers would take seconds for a file that uses AssertJ. */
    private static boolean hasMember(TypeMirror type, String name) {
        if (type.getKind() != TypeKind.DECLARED) return false;
        TypeElement owner = (TypeElement) ((DeclaredType) type).asElement();
        return owner.getEnclosedElements().stream().anyMatch(member -> member.getSimpleName().contentEquals(name))
                || hasMember(owner.getSuperclass(), name) || owner.getInterfaces().stream().anyMatch(parent -> hasMember(parent, name));
    }

    private String describe(long line, String message) {
        return unit.getSourceFile().getName() + ":" + line + ": error: " + message;
    }

    /** A class that javac could not analyse is null. */
    private List<TypeElement> classesAround(TreePath path) {
        List<TypeElement> classes = new ArrayList<>();
        for (; path != null; path = path.getParentPath()) {
            if (path.getLeaf() instanceof ClassTree) classes.add((TypeElement) trees.getElement(path));
        }
        return classes;
    }

    private boolean inheritsUnknown(TreePath path) {
        return classesAround(path).stream().anyMatch(type -> type == null || hasUnknownParent(type.asType()));
    }

    private List<TreePath> below(TreePath top) {
        List<TreePath> paths = new ArrayList<>(top.getParentPath() == null ? List.of() : List.of(top));
        new TreePathScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (tree != null) paths.add(new TreePath(getCurrentPath(), tree));
                return super.scan(tree, unused);
            }
        }.scan(top, null);
        return paths;
    }

    private TreePath pathAt(long position) {
        TreePath found = new TreePath(unit);
        for (TreePath path : allPaths) {
            if (holds(path, position)) found = path;
        }
        return found;
    }

    private static TreePath memberAround(TreePath path) {
        while (!(path.getParentPath().getLeaf() instanceof ClassTree || path.getParentPath().getLeaf() instanceof CompilationUnitTree)) {
            path = path.getParentPath();
        }
        return path;
    }

    private TreePath partAround(TreePath path) {
        for (; path.getParentPath() != null; path = path.getParentPath()) {
            Tree tree = path.getLeaf(), parent = path.getParentPath().getLeaf();
            boolean isPart = switch (parent.getKind()) {
                case COMPILATION_UNIT -> tree instanceof ImportTree || tree instanceof ClassTree;
                case CLASS, INTERFACE, RECORD, ENUM, ANNOTATION_TYPE -> ((ClassTree) parent).getMembers().contains(tree) && !isInHeading(path);
                case METHOD -> tree instanceof BlockTree;
                case FOR_LOOP -> tree == ((ForLoopTree) parent).getStatement();
                case ENHANCED_FOR_LOOP -> tree == ((EnhancedForLoopTree) parent).getStatement();
                case BLOCK, CASE, IF, WHILE_LOOP, DO_WHILE_LOOP -> tree instanceof StatementTree;
                default -> false;
            };
            if (isPart && end(tree) > start(tree)) return path;
        }
        return null;
    }

    /** An enum's constants and a record's components are fields that cannot be removed by themselves. */
    private boolean isInHeading(TreePath member) {
        Element field = member.getLeaf() instanceof VariableTree ? trees.getElement(member) : null;
        boolean isOfRecord = member.getParentPath().getLeaf().getKind() == Tree.Kind.RECORD;
        return field != null && (field.getKind() == ElementKind.ENUM_CONSTANT || isOfRecord && !field.getModifiers().contains(Modifier.STATIC));
    }
}
