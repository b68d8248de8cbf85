package judge;

import java.io.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import java.util.function.Predicate;
import javax.tools.*;
import javax.tools.JavaCompiler.CompilationTask;

/**
 * Compiles source files of any name, whatever their packages and public classes.
 *
 * <p>The arguments are "program", "function" or "function with imports", the name that the user's file has, and the
 * files. Those after "--" are not its author's. A function's classes become one bundle; a program's are written as javac
 * writes them. After "module", which is code that a problem's tests call, JUnit's jar takes the name's place. "tests" is
 * for TestCompiler, and "tests alone" for TestSlicer.
 */
public final class Compiler {
    final Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();
    final Set<String> ofFirstFile = new HashSet<>();
    final Set<String> given = new HashSet<>();
    /** A file that is named here is not read. */
    final Map<String, String> texts = new HashMap<>();
    final StringWriter errors = new StringWriter();
    private final boolean isFunction;
    private final List<File> classPath;
    private final List<String> files, givenFiles;
    private final Predicate<CompilationTask> succeeds;

    Compiler(boolean isFunction, List<File> classPath, String[] files, Predicate<CompilationTask> succeeds) {
        this.isFunction = isFunction;
        this.classPath = classPath;
        this.files = new ArrayList<>(List.of(files));
        int mark = this.files.indexOf("--");
        this.files.remove("--");
        this.givenFiles = mark < 0 ? List.of() : this.files.subList(mark, this.files.size());
        this.succeeds = succeeds;
    }

    public static void main(String[] arguments) throws Exception {
        Runtime.getRuntime().halt(build(arguments, CompilationTask::call));
    }

    /** Returns the exit status. */
    static int build(String[] arguments, Predicate<CompilationTask> succeeds) throws Exception {
        String[] files = Arrays.copyOfRange(arguments, 2, arguments.length);
        if (arguments[0].equals("tests")) return TestCompiler.build(new File(arguments[1]), files, succeeds);
        if (arguments[0].equals("tests alone")) return TestSlicer.build(new File(arguments[1]), files, succeeds);
        boolean isModule = arguments[0].equals("module");
        boolean isFunction = isModule || arguments[0].startsWith("function");
        boolean withSiteImports = arguments[0].equals("function with imports");
        File library = new File(isModule ? arguments[1] : System.getProperty("java.class.path"));
        Compiler compiler = new Compiler(isFunction, isFunction ? List.of(library) : List.of(), files, succeeds);
        if (!compiler.compile(withSiteImports)) {
            String errors = SiteImports.removedFrom(compiler.errors.toString());
            // The site's imports can spoil a file only by clashing with another import on demand.
            if (!withSiteImports || !errors.contains(" is ambiguous") || !compiler.compile(false)) {
                System.err.print(errors);
                return 1;
            }
        }
        if (isFunction) {
            Bundle.write("classes.bundle", compiler.classes, compiler.given);
        } else if (!ProgramFiles.write(compiler, arguments[1])) {
            System.err.println("no method named main, declared as public static void main(String[] args)");
            return 1;
        }
        return 0;
    }

    boolean compile(boolean withSiteImports) throws IOException {
        return compile(withSiteImports, null);
    }

    /** A listener gets all errors, and none is written to `errors` then. */
    boolean compile(boolean withSiteImports, DiagnosticListener<JavaFileObject> listener) throws IOException {
        List<JavaFileObject> sources = new ArrayList<>();
        for (String file : files) sources.add(new Source(file, withSiteImports && !file.endsWith("-info.java")));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager standard = compiler.getStandardFileManager(null, null, null);
        standard.setLocation(StandardLocation.CLASS_PATH, classPath);
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(standard) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location at, String name, JavaFileObject.Kind kind, FileObject from) {
                if (from != null && from.getName().equals(files.get(0))) ofFirstFile.add(name);
                if (from != null && givenFiles.contains(from.getName())) given.add(name);
                return new SimpleJavaFileObject(URI.create("memory:/output"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        classes.put(name, new ByteArrayOutputStream());
                        return classes.get(name);
                    }
                };
            }
        };
        List<String> options = new ArrayList<>(List.of("-proc:none", "-nowarn", "-Xlint:none"));
        // Joining strings through invokedynamic would be set up anew in each case's class loader.
        if (isFunction) options.add("-XDstringConcat=inline");
        if (Boolean.getBoolean("judge.debug")) options.add("-g");
        if (listener != null) options.addAll(List.of("-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW"));
        classes.clear();
        try (standard) {
            return succeeds.test(compiler.getTask(errors, inMemory, listener, options, null, sources));
        }
    }

    private final class Source extends SimpleJavaFileObject {
        private final String file;
        private final boolean withSiteImports;

        Source(String file, boolean withSiteImports) {
            super(new File(file).toURI(), Kind.SOURCE);
            this.file = file;
            this.withSiteImports = withSiteImports;
        }

        @Override
        public String getName() {
            return file;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            String text = texts.containsKey(file) ? texts.get(file) : Files.readString(Path.of(file));
            return withSiteImports ? SiteImports.addedTo(text) : text;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }
}
