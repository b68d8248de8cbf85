package judge;

import java.io.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/**
 * Compiles source files of any name, whatever their packages and public classes.
 *
 * <p>The arguments are "function" or "program", the name that the user's file has, and the files. A function's classes
 * become one bundle; a program's are written as javac writes them.
 */
public final class Compiler {
    public static void main(String[] arguments) throws Exception {
        boolean isFunction = arguments[0].equals("function");
        String[] files = Arrays.copyOfRange(arguments, 2, arguments.length);
        List<JavaFileObject> sources = new ArrayList<>();
        for (String file : files) sources.add(new Source(file));
        Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager standard = compiler.getStandardFileManager(null, null, null);
        standard.setLocation(StandardLocation.CLASS_PATH, List.of());
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(standard) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location at, String name, JavaFileObject.Kind kind, FileObject from) {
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
        if (!compiler.getTask(null, inMemory, null, options, null, sources).call()) System.exit(1);
        if (isFunction) Bundle.write("classes.bundle", classes);
        else ProgramFiles.write(classes, arguments[1]);
        Runtime.getRuntime().halt(0);
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String file;

        Source(String file) {
            super(new File(file).toURI(), Kind.SOURCE);
            this.file = file;
        }

        @Override
        public String getName() {
            return file;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return Files.readString(Path.of(file));
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return !simpleName.endsWith("-info");
        }
    }
}
