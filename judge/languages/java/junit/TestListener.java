package judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static judge.JsonWriter.quote;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.NoSuchFileException;
import java.util.*;
import org.junit.platform.engine.*;
import org.junit.platform.engine.support.descriptor.*;
import org.junit.platform.launcher.*;

/**
 * Tells the judge what JUnit does, with one line of JSON for each event, and waits after each so that it can measure.
 *
 * <p>A step is the outermost node of JUnit's tree that belongs to one test method, with all the nodes below it. A case
 * has one step, or one for each set of parameters under JUnit 4. A container, such as a class, holds steps.
 */
final class TestListener implements TestExecutionListener {
    private static final int MOST_FRAMES = 12, LONGEST_MESSAGE = 2000;

    private final InputStream go = new FileInputStream("/dev/fd/3");
    private final OutputStream events = new FileOutputStream("/dev/fd/4");
    private final String token, mainClass;
    private final TestLoader loader;
    private byte[] spare = new byte[1 << 20]; // Freeing it makes room to report that the heap is full.
    private TestPlan plan;

    private TestIdentifier step;
    private HeapGauge heap;
    private int runs, passed;
    private String failure;
    private final Map<String, String> skipped = new LinkedHashMap<>();

    TestListener(String token, String mainClass, TestLoader loader) throws IOException {
        this.token = token;
        this.mainClass = mainClass;
        this.loader = loader;
    }

    /** Returns the name of the case that a node belongs to, or null for a container. */
    String caseOf(Optional<TestSource> source, boolean isTest, String reportingName) {
        String owner = mainClass, method = reportingName;
        if (source.orElse(null) instanceof MethodSource found) {
            owner = found.getClassName();
            method = found.getMethodName();
        } else if (!isTest) {
            return null;
        } else if (source.orElse(null) instanceof ClassSource found) {
            owner = found.getClassName();
        }
        String name = owner.substring(owner.lastIndexOf('.') + 1).replace('$', '.') + "." + method.split("[(\\[\\t\\n]", -1)[0];
        return name.startsWith(mainClass + ".") ? name.substring(mainClass.length() + 1) : name;
    }

    private String caseOf(TestIdentifier node) {
        return caseOf(node.getSource(), node.isTest(), node.getLegacyReportingName());
    }

    private List<TestIdentifier> stepsIn(TestIdentifier node) {
        if (caseOf(node) != null) return List.of(node);
        return plan.getChildren(node).stream().flatMap(child -> stepsIn(child).stream()).toList();
    }

    private String casesIn(Collection<TestIdentifier> nodes) {
        List<String> names = nodes.stream().flatMap(node -> stepsIn(node).stream()).map(this::caseOf).toList();
        return ",\"cases\":" + TestCompiler.list(names);
    }

    @Override
    public void testPlanExecutionStarted(TestPlan plan) {
        this.plan = plan;
        send("found", casesIn(plan.getRoots()) + need());
    }

    @Override
    public synchronized void executionStarted(TestIdentifier node) {
        if (step != null || caseOf(node) != null) Gap.startTest();
        if (step == null && caseOf(node) == null) send("enter", casesIn(List.of(node)));
        else if (step == null) begin(node);
    }

    @Override
    public synchronized void executionSkipped(TestIdentifier node, String reason) {
        String why = skip(String.valueOf(reason), false);
        if (step != null) skipped.put(node.getUniqueId(), why);
        else send("skipped", casesIn(List.of(node)) + ",\"skipped\":{" + quote(node.getUniqueId()) + ":" + why + "}");
    }

    @Override
    public synchronized void executionFinished(TestIdentifier node, TestExecutionResult result) {
        Throwable error = result.getThrowable().orElseGet(() -> result.getStatus() == TestExecutionResult.Status.SUCCESSFUL ? null : new Error("failed"));
        boolean isAborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
        if (step == null) {
            skipped.clear();
            failure = null;
        }
        if (isAborted) skipped.put(node.getUniqueId(), skip(messageOf(error, true), true));
        else if (error != null && failure == null) failure = describe(error);
        if (step != null) Gap.endTest();
        loader.missingResource = null;
        if (node.isTest()) runs++;
        if (node.isTest() && error == null) passed++;
        if (step != null && !step.equals(node)) return;
        StringJoiner skips = new StringJoiner(",", ",\"skipped\":{", "}");
        skipped.forEach((id, why) -> skips.add(quote(id) + ":" + why));
        String outcome = skips + ",\"failure\":" + failure;
        if (step == null) {
            send("leave", casesIn(List.of(node)) + outcome);
            return;
        }
        String culprit = EqualsGuard.takeCulprit();
        step = null;
        send("result", outcome + ",\"runs\":" + runs + ",\"passed\":" + passed + ",\"heap\":" + heap.finish() + ",\"equals_anything\":"
                + (culprit == null ? null : quote(culprit)) + ",\"is_spoilt\":" + (failure != null && isStillRunning()));
    }

    private void begin(TestIdentifier node) {
        step = node;
        runs = passed = 0;
        failure = null;
        skipped.clear();
        EqualsGuard.takeCulprit();
        heap = new HeapGauge();
        send("start", ",\"name\":" + quote(caseOf(node)));
    }

    void sendCrash(Throwable error) {
        spare = null;
        send("crash", ",\"failure\":" + describe(error));
    }

    void send(String event, String fields) {
        try {
            events.write((token + "{\"event\":\"" + event + "\"" + fields + "}\n").getBytes(UTF_8));
            if (go.read() >= 0) return;
        } catch (IOException lost) {
            // The judge sees the process end.
        }
        Runtime.getRuntime().halt(1);
    }

    /** JUnit's own time-outs leave a thread behind, whose work would be charged to the next case. */
    private boolean isStillRunning() {
        Map<Thread, StackTraceElement[]> stacks = Thread.getAllStackTraces();
        stacks.keySet().removeIf(thread -> thread.getState() != Thread.State.RUNNABLE);
        return stacks.values().stream().flatMap(Arrays::stream).anyMatch(loader::isOfSubmission);
    }

    private static String skip(String reason, boolean isThrown) {
        return "{\"reason\":" + quote(reason) + ",\"is_thrown\":" + isThrown + need() + "}";
    }

    private static String need() {
        return ",\"need\":" + Gap.needSoFar().ordinal() + ",\"need_ever\":" + Gap.needEver().ordinal();
    }

    /** Returns the file or resource that was lacking, unless the submission was told where to write it. */
    private String missingFileIn(Throwable error) {
        String name = loader.missingResource;
        for (Throwable one : chainOf(error)) {
            if (one instanceof NoSuchFileException lack) name = lack.getFile();
            if (one instanceof FileNotFoundException) name = messageOf(one, true).replaceFirst(" \\([^()]*\\)$", "");
        }
        return name == null || Gap.wasPassed(name) ? "" : name;
    }

    private static List<Throwable> chainOf(Throwable error) {
        List<Throwable> chain = new ArrayList<>();
        for (; error != null && chain.size() < 10; error = error.getCause()) chain.add(error);
        return chain;
    }

    private static String messageOf(Throwable error, boolean isPlain) {
        try {
            String text = (isPlain && error.getMessage() != null ? error.getMessage() : error.toString()).strip();
            return text.length() > LONGEST_MESSAGE ? text.substring(0, LONGEST_MESSAGE) + "..." : text;
        } catch (RuntimeException | StackOverflowError broken) {
            return error.getClass().getName();
        }
    }

    /** JUnit ignores an exception in a listener, and a submission's exception may throw from any of its methods. */
    private String describe(Throwable error) {
        try {
            return describeFully(error);
        } catch (Throwable broken) {
            String cause = broken instanceof OutOfMemoryError ? "memory" : "error";
            return "{\"cause\":\"" + cause + "\",\"summary\":" + quote(error.getClass().getName()) + "}";
        }
    }

    private String describeFully(Throwable thrown) {
        Throwable error = chainOf(thrown).stream()
                .filter(one -> !(one instanceof InvocationTargetException || one instanceof ExceptionInInitializerError))
                .findFirst().orElse(thrown);
        String type = error.getClass().getName(), cause = error instanceof AssertionError ? "assertion" : "error";
        if (error instanceof OutOfMemoryError && !messageOf(error, true).contains("native thread")) cause = "memory";
        if (error instanceof StackOverflowError) cause = "stack";
        if (type.endsWith(".TestTimedOutException") || type.endsWith(".TimeoutException") && messageOf(error, true).contains("timed out after")) cause = "time";
        Set<String> frames = new LinkedHashSet<>();
        String place = "";
        for (StackTraceElement frame : error.getStackTrace()) {
            boolean isInTests = loader.ofTests.contains(frame.getClassName());
            if (isInTests && place.isEmpty()) place = frame.getFileName() + ":" + frame.getLineNumber();
            if ((isInTests || loader.isOfSubmission(frame)) && frame.getLineNumber() > 0 && frames.size() < MOST_FRAMES) {
                frames.add("at " + frame.toString().replace(EqualsGuard.RENAMED, "equals"));
            }
        }
        if (chainOf(thrown).stream().anyMatch(ClassNotFoundException.class::isInstance)) Gap.note(Gap.Need.CALL);
        boolean isMisuse = type.startsWith("org.junit.") && cause.equals("error");
        return "{\"cause\":\"" + cause + "\",\"summary\":" + quote(messageOf(error, cause.equals("assertion")))
                + ",\"place\":" + quote(place) + ",\"trace\":" + quote(String.join("\n", frames))
                + ",\"type\":" + quote(type) + ",\"is_misuse\":" + isMisuse + ",\"missing_file\":" + quote(missingFileIn(thrown)) + need() + "}";
    }
}
