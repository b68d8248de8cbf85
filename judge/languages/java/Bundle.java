package judge;

import java.io.*;
import java.util.*;

/** Loads a submission's classes. Each instance gives them their own static fields. */
final class Bundle extends ClassLoader {
    final Map<String, byte[]> classes;
    /** These classes come from a library or from the problem, and not from the submission's author. */
    final Set<String> given;

    Bundle(Map<String, byte[]> classes, Set<String> given) {
        super(ClassLoader.getPlatformClassLoader());
        this.classes = classes;
        this.given = given;
    }

    List<Class<?>> ownClasses() throws ClassNotFoundException {
        List<Class<?>> own = new ArrayList<>();
        for (String name : classes.keySet()) {
            if (!given.contains(name)) own.add(loadClass(name));
        }
        return own;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] code = classes.get(name);
        if (code == null && isSupplied(name)) return Bundle.class.getClassLoader().loadClass(name);
        if (code == null) return super.loadClass(name, resolve);
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }

    /** The supplied classes have no static fields, so all cases may share them. */
    private static boolean isSupplied(String name) {
        return name.startsWith("judge.supplied.") || name.equals("javafx.util.Pair");
    }

    static void write(String file, Map<String, ByteArrayOutputStream> classes, Set<String> given) throws IOException {
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(file)))) {
            out.writeInt(classes.size());
            for (Map.Entry<String, ByteArrayOutputStream> entry : classes.entrySet()) {
                out.writeUTF(entry.getKey());
                out.writeBoolean(given.contains(entry.getKey()));
                out.writeInt(entry.getValue().size());
                entry.getValue().writeTo(out);
            }
        }
    }

    static Bundle read(String file) throws IOException {
        Map<String, byte[]> classes = new LinkedHashMap<>();
        Set<String> given = new HashSet<>();
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(file)))) {
            for (int left = in.readInt(); left > 0; left--) {
                String name = in.readUTF();
                if (in.readBoolean()) given.add(name);
                classes.put(name, in.readNBytes(in.readInt()));
            }
        }
        return new Bundle(classes, given);
    }
}
