package judge;

import java.io.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Compiles source files of any name into one bundle, whatever their packages and public classes. */
public final class Compiler {
    public static void main(String[] files) throws IOException {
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
        List<String> options = List.of("-proc:none", "-nowarn", "-Xlint:none", "-XDstringConcat=inline");
        if (!compiler.getTask(null, inMemory, null, options, null, sources).call()) System.exit(1);
        Bundle.write("classes.bundle", classes);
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
