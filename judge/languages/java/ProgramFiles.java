package judge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** Writes a program's classes, and the name of the one that a person would start. None of their code runs here. */
final class ProgramFiles {
    private static final int FIRST_WITH_INSTANCE_MAINS = 25;
    private static final int RANKS = 5;

    /** Returns false if no class has a main method. */
    static boolean write(Compiler compiled, String fileStem) throws Exception {
        Map<String, byte[]> classes = new LinkedHashMap<>();
        for (Map.Entry<String, ByteArrayOutputStream> entry : compiled.classes.entrySet()) {
            classes.put(entry.getKey(), entry.getValue().toByteArray());
            Path path = Path.of("classes", entry.getKey().replace('.', '/') + ".class");
            Files.createDirectories(path.getParent());
            Files.write(path, entry.getValue().toByteArray());
        }
        Class<?> chosen = null;
        Bundle bundle = new Bundle(classes, compiled.given);
        int best = Integer.MAX_VALUE;
        for (String name : classes.keySet()) {
            boolean isGiven = bundle.given.contains(name);
            if (isGiven && !callsTheAuthor(classes.get(name), bundle)) continue;
            Class<?> type = bundle.loadClass(name);
            // A helper may have a main of its own.
            int rank = rank(type, fileStem) + RANKS * (compiled.ofFirstFile.contains(name) ? 0 : isGiven ? 2 : 1);
            if (rank < best && hasMain(type)) {
                chosen = type;
                best = rank;
            }
        }
        if (chosen == null) return false;
        Files.writeString(Path.of("main_class"), chosen.getName());
        return true;
    }

    /** A given main may start the author's code, but not stand in for it. A class file names each class that it uses. */
    private static boolean callsTheAuthor(byte[] classFile, Bundle bundle) throws IOException, ClassNotFoundException {
        String code = new String(classFile, ISO_8859_1);
        for (Class<?> own : bundle.ownClasses()) {
            ByteArrayOutputStream constant = new ByteArrayOutputStream();
            new DataOutputStream(constant).writeUTF(own.getName().replace('.', '/'));
            if (code.contains(constant.toString(ISO_8859_1))) return true;
        }
        return false;
    }

    private static int rank(Class<?> type, String fileStem) {
        if (type.getEnclosingClass() != null) return 4;
        if (type.getSimpleName().equals(fileStem)) return 0;
        if (Modifier.isPublic(type.getModifiers())) return 1;
        return type.getSimpleName().equals("Main") ? 2 : 3;
    }

    private static boolean hasMain(Class<?> type) {
        try {
            if (Modifier.isStatic(type.getMethod("main", String[].class).getModifiers())) return true;
        } catch (NoSuchMethodException none) {
            // Newer runtimes start other forms too.
        }
        if (Runtime.version().feature() < FIRST_WITH_INSTANCE_MAINS) return false;
        for (Method method : type.getDeclaredMethods()) {
            if (method.getName().equals("main") && !Modifier.isPrivate(method.getModifiers())) return true;
        }
        return false;
    }
}
