package judge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

/**
 * Calls a Java method or class, in a new class loader for each case.
 *
 * <p>The arguments are the bundle, the stack's size, "function" or "class", and the signature as its caller takes it.
 * With "module" there is nothing to call, since a problem's tests do that.
 */
public final class Driver implements Runnable {
    private static final int TOKEN_BYTES = 16;
    private static final int LOOK_EVERY_MILLISECONDS = 10;

    private static Bundle submission;
    private static String kind;
    private static List<String> signature;
    private static RandomAccessFile request, reply;

    private final String token;

    private Driver(String token) {
        this.token = token;
    }

    public static void main(String[] arguments) throws Exception {
        submission = Bundle.read(arguments[0]);
        long stackBytes = Long.parseLong(arguments[1]);
        kind = arguments[2];
        signature = List.of(arguments).subList(3, arguments.length);
        InputStream go = new FileInputStream("/dev/fd/3");
        OutputStream done = new FileOutputStream("/dev/fd/4");
        request = new RandomAccessFile("/dev/fd/5", "r");
        reply = new RandomAccessFile("/dev/fd/6", "rw");
        Properties properties = (Properties) System.getProperties().clone();
        Locale locale = Locale.getDefault();
        int ownThreads = Thread.activeCount();

        done.write("ready\n".getBytes(ISO_8859_1));
        for (byte[] received = new byte[TOKEN_BYTES]; go.read(received) == TOKEN_BYTES; ) {
            String token = new String(received, ISO_8859_1);
            reply.seek(0);
            PrintStream out = stream(FileDescriptor.out), err = stream(FileDescriptor.err);
            System.setOut(out);
            System.setErr(err);
            System.setIn(InputStream.nullInputStream());
            Thread thread = new Thread(null, new Driver(token), "main", stackBytes);
            HeapGauge heap = new HeapGauge();
            thread.start();
            do {
                thread.join(LOOK_EVERY_MILLISECONDS);
                heap.look();
                out.flush(); // It may be stopped for its time.
                err.flush();
            } while (thread.isAlive());
            out.flush();
            err.flush();
            System.setProperties((Properties) properties.clone());
            Locale.setDefault(locale);
            TimeZone.setDefault(null);
            Thread.setDefaultUncaughtExceptionHandler(null);
            boolean isReusable = Thread.activeCount() == ownThreads && FileDescriptor.out.valid();
            done.write(("done " + token + (isReusable ? " 1 " : " 0 ") + heap.finish() + "\n").getBytes(ISO_8859_1));
        }
    }

    private static PrintStream stream(FileDescriptor descriptor) {
        return new PrintStream(new BufferedOutputStream(new FileOutputStream(descriptor)), false, UTF_8) {
            @Override
            public void close() {
                flush(); // The next case needs the descriptor.
            }
        };
    }

    @Override
    public void run() {
        try {
            if (kind.equals("module")) return;
            boolean isClass = kind.equals("class");
            Bundle bundle = new Bundle(submission.classes, submission.given);
            Thread.currentThread().setContextClassLoader(bundle);
            answerRequest(isClass ? new ClassCaller(bundle, signature) : new FunctionCaller(bundle, signature));
        } catch (Throwable error) {
            send(token + describe(error));
        }
    }

    private void answerRequest(Caller caller) throws Exception {
        long since = System.nanoTime();
        String[] lines = readRequest().split("\n");
        long reading = System.nanoTime() - since;
        StringBuilder replies = new StringBuilder();
        for (String line : lines) {
            if (line.isEmpty()) continue;
            Caller.Answer answer = caller.answer(line);
            replies.append(token).append('{').append(answer.fields()).append(",\"ns\":").append(answer.inCalls());
            replies.append(",\"clock\":").append(answer.inClock());
            replies.append(",\"aside\":").append(reading + answer.aside()).append("}\n");
            reading = 0;
        }
        send(replies.toString());
    }

    private static String readRequest() throws IOException {
        byte[] data = new byte[(int) request.length()];
        request.seek(0);
        request.readFully(data);
        return new String(data, ISO_8859_1);
    }

    private static void send(String lines) {
        try {
            reply.write(lines.getBytes(ISO_8859_1));
        } catch (IOException pastTheOutputLimit) {
            Runtime.getRuntime().halt(1);
        }
    }

    private static String describe(Throwable error) {
        while ((error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)
                && error.getCause() != null) {
            error = error.getCause();
        }
        String fault = "error", summary = error.toString();
        if (error instanceof EntryPoint.Missing || error instanceof JsonReader.Mismatch) summary = error.getMessage();
        if (error instanceof EntryPoint.Missing) fault = "compile";
        if (error instanceof OutOfMemoryError && !summary.contains("native thread")) fault = "memory";
        if (error instanceof StackOverflowError) {
            fault = "stack";
            summary = "stack overflow (" + summary + ")";
        }
        Set<String> frames = new LinkedHashSet<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            if (submission.classes.containsKey(frame.getClassName()) && frames.size() < 12) frames.add("at " + frame);
        }
        return "{\"fault\":\"" + fault + "\",\"summary\":" + JsonWriter.quote(summary) + ",\"trace\":"
                + JsonWriter.quote(String.join("\n", frames)) + "}\n";
    }
}
