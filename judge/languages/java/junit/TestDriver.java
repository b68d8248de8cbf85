package judge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.net.URL;
import java.util.*;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

/**
 * Runs one group of tests with JUnit's launcher. judge/kinds/tested/java/running.py is the other end.
 *
 * <p>The arguments are the submission's bundle and the folders of resources. Descriptor 5 has the tests' bundle, and 6
 * the plan. The judge empties both after the event "loaded", and no code of the submission runs before that.
 */
public final class TestDriver {
    public static void main(String[] arguments) throws Exception {
        String[] plan;
        try (InputStream in = new FileInputStream("/dev/fd/6")) {
            plan = new String(in.readAllBytes(), UTF_8).split("\n", -1);
        }
        String token = plan[0], mainClass = plan[1];
        List<String> classes = List.of(plan[2].split("\t")), leftOut = List.of(plan[3].split("\t"));
        URL[] folders = new URL[arguments.length - 1];
        for (int i = 0; i < folders.length; i++) folders[i] = new File(arguments[i + 1]).toURI().toURL();
        TestLoader loader = new TestLoader(Bundle.read("/dev/fd/5").classes, Bundle.read(arguments[0]).classes, folders);
        Thread.currentThread().setContextClassLoader(loader);
        TestListener listener = new TestListener(token, mainClass, loader);
        listener.send("loaded", "");
        warmUp(List.of(plan[4].split("\t")));
        Launcher launcher = LauncherFactory.create();
        listener.send("ready", "");
        try {
            LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                    .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                    .configurationParameter("junit.vintage.execution.parallel.enabled", "false");
            for (String name : classes) {
                Class<?> type = loader.loadClass(name);
                if (!type.isAnonymousClass() && !type.isLocalClass()) request.selectors(DiscoverySelectors.selectClass(type));
            }
            PostDiscoveryFilter filter = test -> {
                String name = listener.caseOf(test.getSource(), test.isTest(), test.getLegacyReportingName());
                return FilterResult.includedIf(name == null || !leftOut.contains(name));
            };
            launcher.execute(request.filters(filter).build(), listener);
            listener.send("end", "");
        } catch (Throwable error) { // JUnit lets an OutOfMemoryError through.
            listener.sendCrash(error);
        }
        Runtime.getRuntime().halt(0);
    }

    /** The first use of these libraries takes up to a second, which no case should be charged. */
    static void warmUp(List<String> libraries) {
        try {
            if (libraries.contains("org.assertj")) {
                Class.forName("org.assertj.core.api.Assertions").getMethod("assertThat", String.class).invoke(null, "");
            }
            if (libraries.contains("SoftAssertions")) {
                Class<?> soft = Class.forName("org.assertj.core.api.SoftAssertions");
                soft.getMethod("assertThat", String.class).invoke(soft.getConstructor().newInstance(), "");
            }
            if (libraries.contains("org.mockito")) {
                Class<?> mockito = Thread.currentThread().getContextClassLoader().loadClass("org.mockito.Mockito");
                mockito.getMethod("mock", Class.class).invoke(null, Runnable.class);
            }
        } catch (ReflectiveOperationException | LinkageError unusable) {
            // A test that needs the library shows why.
        }
    }
}
