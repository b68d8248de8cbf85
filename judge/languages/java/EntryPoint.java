package judge;

import java.lang.reflect.*;
import java.util.*;

/** The method to call, chosen by name and by the arguments that it can take. */
final class EntryPoint {
    static final class Missing extends Exception {
        Missing(String message) {
            super(message);
        }
    }

    private static final List<Class<?>> PREFERRED = List.of(int.class, long.class, String.class, double.class);

    final Method method;
    final Object[] arguments;

    private EntryPoint(Method method, Object[] arguments) {
        this.method = method;
        this.arguments = arguments;
    }

    /** The methods of this name and arity, the likeliest first. */
    static List<Method> candidates(Bundle bundle, String name, int arity) throws Missing, ClassNotFoundException {
        List<Method> named = new ArrayList<>(), ofSolution = new ArrayList<>();
        Set<String> defined = new TreeSet<>();
        for (String className : bundle.classes.keySet()) {
            for (Method method : bundle.loadClass(className).getDeclaredMethods()) {
                if (method.isSynthetic() || Modifier.isAbstract(method.getModifiers())) continue;
                defined.add(method.getName());
                if (method.getName().equals(name)) named.add(method);
                if (isInSolution(method) && isPublic(method) && !method.getName().equals("main")) ofSolution.add(method);
            }
        }
        if (named.isEmpty() && name.equals("solution") && ofSolution.size() == 1) named = ofSolution;
        if (named.isEmpty()) {
            String names = defined.isEmpty() ? "none" : String.join(", ", defined);
            throw new Missing("no method named " + name + "; the file defines " + names);
        }
        List<Method> fitting = new ArrayList<>();
        for (Method method : named) {
            if (method.getParameterCount() == arity) fitting.add(method);
        }
        if (fitting.isEmpty()) throw new Missing(named.get(0).getName() + " must take " + arity + " parameters");
        fitting.sort(new Comparator<>() {
            @Override
            public int compare(Method a, Method b) {
                return Integer.compare(unlikeliness(a), unlikeliness(b));
            }
        });
        for (Method method : fitting) method.setAccessible(true);
        return fitting;
    }

    private static boolean isInSolution(Method method) {
        return ("." + method.getDeclaringClass().getName()).endsWith(".Solution");
    }

    private static boolean isPublic(Method method) {
        return Modifier.isPublic(method.getModifiers());
    }

    private static int unlikeliness(Method method) {
        int score = (isInSolution(method) ? 0 : 4000) + (isPublic(method) ? 0 : 1000);
        if (method.getDeclaringClass().getName().contains("$")) score += 2000;
        for (Class<?> type : method.getParameterTypes()) {
            while (type.isArray()) type = type.getComponentType();
            score += PREFERRED.contains(type) ? PREFERRED.indexOf(type) : PREFERRED.size();
        }
        return score;
    }

    static EntryPoint bind(List<Method> candidates, String line) {
        JsonReader.Mismatch first = null;
        for (Method method : candidates) {
            try {
                return new EntryPoint(method, new JsonReader(line).arguments(method.getGenericParameterTypes()));
            } catch (JsonReader.Mismatch mismatch) {
                if (first == null) first = mismatch;
            }
        }
        throw first;
    }

    Object newReceiver() throws ReflectiveOperationException {
        return Modifier.isStatic(method.getModifiers()) ? null : instanceOf(method.getDeclaringClass());
    }

    private static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Constructor<?> constructor =
                isInner ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instanceOf(type.getEnclosingClass())) : constructor.newInstance();
    }
}
