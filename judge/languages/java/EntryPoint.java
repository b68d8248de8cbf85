package judge;

import java.lang.reflect.*;
import java.util.*;

/** A method or a constructor, with the arguments for it. The static methods find the candidates by name. */
record EntryPoint<T extends Executable>(T target, Object[] arguments) {
    static final class Missing extends Exception {
        Missing(String message) {
            super(message);
        }

        Missing(String sort, String name, Set<String> defined) {
            this("no " + sort + " named " + name + "; the file defines " + (defined.isEmpty() ? "none" : String.join(", ", defined)));
        }
    }

    private static final List<Class<?>> PREFERRED = List.of(int.class, long.class, String.class, double.class);

    /** Returns the methods of this name in any of the author's own classes. */
    static List<Method> functions(Bundle bundle, String name, int arity) throws Missing, ClassNotFoundException {
        List<Method> methods = new ArrayList<>();
        for (Class<?> type : bundle.ownClasses()) Collections.addAll(methods, type.getDeclaredMethods());
        return likeliestFirst(named(methods, name), name, arity);
    }

    /** Returns a class's methods of this name. Its own are preferred to those that it inherits. */
    static List<Method> methods(Class<?> owner, String name, int arity) throws Missing {
        List<Method> methods = new ArrayList<>(List.of(owner.getDeclaredMethods()));
        for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
            List<Method> fitting = new ArrayList<>();
            for (Method method : type.getDeclaredMethods()) {
                if (isWritten(method) && method.getName().equals(name) && method.getParameterCount() == arity
                        && method.trySetAccessible()) {
                    fitting.add(method);
                }
            }
            if (!fitting.isEmpty()) return likeliestFirst(fitting, name, arity);
        }
        for (Method method : owner.getMethods()) {
            if (method.isDefault()) methods.add(method);
        }
        return likeliestFirst(named(methods, name), name, arity);
    }

    static List<Constructor<?>> constructors(Class<?> owner, int arity) throws Missing {
        return likeliestFirst(List.of(owner.getDeclaredConstructors()), "the constructor of " + owner.getSimpleName(), arity);
    }

    /** Finds one of the author's own classes by its simple name. A top-level class is preferred to a nested one. */
    static Class<?> classNamed(Bundle bundle, String name) throws Missing, ClassNotFoundException {
        Class<?> found = null;
        Set<String> defined = new TreeSet<>();
        for (Class<?> type : bundle.ownClasses()) {
            if (!type.isAnonymousClass()) defined.add(type.getSimpleName());
            if (type.getSimpleName().equals(name) && (found == null || type.getEnclosingClass() == null)) found = type;
        }
        if (found == null) throw new Missing("class", name, defined);
        return found;
    }

    private static List<Method> named(List<Method> methods, String name) throws Missing {
        List<Method> named = new ArrayList<>();
        Set<String> defined = new TreeSet<>();
        for (Method method : methods) {
            if (!isWritten(method)) continue;
            defined.add(method.getName());
            if (method.getName().equals(name)) named.add(method);
        }
        if (named.isEmpty()) throw new Missing("method", name, defined);
        return named;
    }

    private static boolean isWritten(Method method) {
        return !method.isSynthetic() && !Modifier.isAbstract(method.getModifiers());
    }

    private static <T extends Executable> List<T> likeliestFirst(List<T> named, String title, int arity) throws Missing {
        List<T> fitting = new ArrayList<>();
        for (T candidate : named) {
            if (parametersOf(candidate).length == arity) fitting.add(candidate);
        }
        if (fitting.isEmpty()) throw new Missing(title + " must take " + arity + " parameters");
        fitting.sort(new Comparator<>() {
            @Override
            public int compare(T a, T b) {
                return Integer.compare(unlikeliness(a), unlikeliness(b));
            }
        });
        for (T candidate : fitting) candidate.setAccessible(true);
        return fitting;
    }

    private static int unlikeliness(Executable candidate) {
        String owner = candidate.getDeclaringClass().getName();
        int score = ("." + owner).endsWith(".Solution") ? 0 : 4000;
        if (owner.contains("$")) score += 2000;
        if (!Modifier.isPublic(candidate.getModifiers())) score += 1000;
        for (Class<?> type : candidate.getParameterTypes()) {
            while (type.isArray()) type = type.getComponentType();
            score += PREFERRED.contains(type) ? PREFERRED.indexOf(type) : PREFERRED.size();
        }
        return score;
    }

    /** Returns the parameters, without the enclosing instance that an inner class's constructor takes first. */
    static Type[] parametersOf(Executable candidate) {
        Type[] types = candidate.getGenericParameterTypes();
        boolean takesEnclosing = candidate instanceof Constructor && isInner(candidate.getDeclaringClass());
        if (!takesEnclosing || types.length < candidate.getParameterCount()) return types;
        return Arrays.copyOfRange(types, 1, types.length);
    }

    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    static Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor =
                isInner(type) ? type.getDeclaredConstructor(type.getEnclosingClass()) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return construct(constructor);
    }

    static Object construct(Constructor<?> constructor, Object... arguments) throws ReflectiveOperationException {
        Class<?> type = constructor.getDeclaringClass();
        if (!isInner(type)) return constructor.newInstance(arguments);
        List<Object> withEnclosing = new ArrayList<>(Arrays.asList(arguments));
        withEnclosing.add(0, instanceOf(type.getEnclosingClass()));
        return constructor.newInstance(withEnclosing.toArray());
    }
}
