package judge;

import java.io.*;
import java.net.*;
import java.util.*;

/**
 * Loads one group's tests and the submission. A library's class wins over both, and a test's over the submission's.
 *
 * <p>No class can be read as a resource, and the tests' class files are forgotten before any code runs.
 */
final class TestLoader extends URLClassLoader {
    final Set<String> ofTests;
    volatile String missingResource;
    private final Map<String, byte[]> undefined = new HashMap<>();
    private final Set<String> ofSubmission;

    TestLoader(Map<String, byte[]> tests, Map<String, byte[]> submission, URL[] resourceFolders) throws IOException, ClassNotFoundException {
        super(resourceFolders, TestLoader.class.getClassLoader());
        ofTests = Set.copyOf(tests.keySet());
        submission.keySet().removeAll(ofTests);
        ofSubmission = Set.copyOf(submission.keySet());
        undefined.putAll(tests);
        for (String name : ofSubmission) undefined.put(name, EqualsGuard.addedTo(submission.get(name)));
        for (String name : ofTests) loadClass(name);
    }

    boolean isOfSubmission(StackTraceElement frame) {
        return ofSubmission.contains(frame.getClassName());
    }

    /** Mockito can mock a type that is not public only if one loader has them both. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("org.mockito.") || ofTests.contains(name)) return super.loadClass(name, resolve);
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) return loaded;
        try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) throw new ClassNotFoundException(name);
            byte[] code = in.readAllBytes();
            return defineClass(name, code, 0, code.length);
        } catch (IOException error) {
            throw new ClassNotFoundException(name, error);
        }
    }

    @Override
    public URL findResource(String name) {
        URL found = super.findResource(name);
        if (found == null && !name.endsWith(".class") && isAskedByATest()) missingResource = name;
        return found;
    }

    private boolean isAskedByATest() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            if (ofTests.contains(frame.getClassName())) return true;
        }
        return false;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] code = undefined.get(name);
        if (code == null) {
            if (isAskedByATest()) Gap.note(Gap.Need.CALL);
            throw new ClassNotFoundException(name);
        }
        Class<?> type = defineClass(name, code, 0, code.length);
        Arrays.fill(undefined.remove(name), (byte) 0);
        return type;
    }
}
