package judge;

import java.io.File;
import java.nio.file.Path;
import java.util.*;

/**
 * Tests that run alone call this wherever TestSlicer has removed a use of the submission. Thrown, it ends a test that
 * cannot go on.
 */
public final class Gap extends Error {
    /** How far a test has needed the submission. judge/kinds/tested/java/checking.py has the same list. */
    enum Need {
        NONE,
        /** It has only made an object, and told it nothing. */
        OBJECT,
        /** It has called the submission, or looked for one of its classes. */
        CALL
    }

    private static final int MOST_GAPS = 100_000; // A loop may be waiting for the submission.
    private static final Set<String> passed = new HashSet<>();
    /** The need so far of the whole group, then of the running method, then of one of its parameters or dynamic tests. */
    private static final List<Need> scopes = new ArrayList<>(List.of(Need.NONE));
    private static Need ever = Need.NONE;
    private static int gaps;

    public static void object() {
        cross(Need.OBJECT);
    }

    public static void call() {
        cross(Need.CALL);
    }

    public static Gap stop() {
        note(Need.CALL);
        return new Gap();
    }

    /** Takes an argument of a call that was removed. It may name a file for the submission to write. */
    public static synchronized void pass(Object argument) {
        if (argument instanceof Object[] items) Arrays.stream(items).forEach(Gap::pass);
        if (argument instanceof String || argument instanceof Path || argument instanceof File) passed.add(argument.toString());
    }

    static synchronized boolean wasPassed(String file) {
        String name = new File(file).getName();
        return passed.stream().anyMatch(text -> text.contains(name) || !text.isEmpty() && file.startsWith(text + "/"));
    }

    private static synchronized void cross(Need need) {
        if (++gaps > MOST_GAPS) throw stop();
        note(need);
    }

    /** What happens while a class is initialised may affect every later test. */
    static synchronized void note(Need need) {
        ever = most(ever, need);
        boolean lasts = need.compareTo(scopes.get(0)) > 0 && isInitialising();
        scopes.subList(lasts ? 0 : scopes.size() - 1, scopes.size()).replaceAll(before -> most(before, need));
    }

    private static boolean isInitialising() {
        return StackWalker.getInstance().walk(frames -> frames.anyMatch(frame -> frame.getMethodName().equals("<clinit>")));
    }

    static synchronized void startTest() {
        scopes.add(scopes.get(scopes.size() - 1));
        gaps = 0;
    }

    static synchronized void endTest() {
        scopes.remove(scopes.size() - 1);
    }

    /** A class's clean-up may depend on any of its tests. */
    static synchronized Need needSoFar() {
        return scopes.size() > 1 ? scopes.get(scopes.size() - 1) : ever;
    }

    static synchronized Need needEver() {
        return ever;
    }

    private static Need most(Need one, Need other) {
        return one.compareTo(other) > 0 ? one : other;
    }
}
