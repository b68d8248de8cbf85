package judge;

import java.lang.reflect.*;
import java.math.*;
import java.util.*;

/** Reads the judge's compact JSON straight into the types that a method declares. */
final class JsonReader {
    static final class Mismatch extends RuntimeException {
        Mismatch(String message) {
            super(message);
        }
    }

    private final String text;
    private int at;

    JsonReader(String text) {
        this.text = text;
    }

    Object[] arguments(Type[] types) {
        Object[] arguments = new Object[types.length];
        at++;
        for (int i = 0; i < types.length; i++) {
            if (!nextItem()) throw new Mismatch("the signature takes more values than the input has");
            arguments[i] = read(types[i]);
        }
        if (nextItem()) throw new Mismatch("the signature takes fewer values than the input has");
        return arguments;
    }

    Object read(Type type) {
        int start = at;
        Class<?> raw = rawClass(type);
        char first = text.charAt(at);
        Object value;
        try {
            value = first == '[' ? readList(type, raw) : first == '{' ? readMap(type, raw)
                    : first == '"' ? fit(readString(), raw) : readWord(raw);
            if (raw.isPrimitive() ? value != null : value == null || raw.isInstance(value)) return value;
        } catch (IllegalArgumentException | ArithmeticException doesNotFit) {
            // Told below.
        }
        String found = text.substring(start, Math.min(start + 40, text.length()));
        throw new Mismatch("the signature takes " + type.getTypeName() + " where the input has " + found);
    }

    private boolean nextItem() {
        char next = text.charAt(at);
        if (next == ']' || next == '}' || next == ',') at++;
        return next != ']' && next != '}';
    }

    private Object readList(Type type, Class<?> raw) {
        require(!raw.isPrimitive());
        at++;
        if (raw.isArray()) {
            Class<?> component = raw.getComponentType();
            Type itemType = type instanceof GenericArrayType array ? array.getGenericComponentType() : component;
            Object items = Array.newInstance(component, 8);
            int size = 0;
            for (; nextItem(); size++) {
                if (size == Array.getLength(items)) items = resized(items, size, 2 * size);
                if (items instanceof int[] numbers) numbers[size] = (Integer) read(int.class);
                else Array.set(items, size, read(itemType));
            }
            return resized(items, size, size);
        }
        Collection<Object> items = raw.isAssignableFrom(ArrayList.class) ? new ArrayList<>()
                : raw.isAssignableFrom(LinkedList.class) ? new LinkedList<>() : new LinkedHashSet<>();
        while (nextItem()) items.add(read(typeArgument(type, 0)));
        return items;
    }

    private static Object resized(Object array, int used, int length) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, used);
        return copy;
    }

    private Object readMap(Type type, Class<?> raw) {
        require(!raw.isPrimitive());
        Map<String, Object> entries = raw.isAssignableFrom(LinkedHashMap.class) ? new LinkedHashMap<>() : new TreeMap<>();
        for (at++; nextItem(); ) {
            String key = readString();
            at++;
            entries.put(key, read(typeArgument(type, 1)));
        }
        return entries;
    }

    private String readString() {
        StringBuilder letters = new StringBuilder();
        for (at++; text.charAt(at) != '"'; at++) {
            char letter = text.charAt(at);
            if (letter == '\\') {
                letter = text.charAt(++at);
                int control = "bfnrt".indexOf(letter);
                if (control >= 0) letter = "\b\f\n\r\t".charAt(control);
                else if (letter == 'u') letter = (char) Integer.parseInt(text, at + 1, (at += 4) + 1, 16);
            }
            letters.append(letter);
        }
        at++;
        return letters.toString();
    }

    private static Object fit(String string, Class<?> raw) {
        boolean isChar = raw == char.class || raw == Character.class;
        require(isChar ? string.length() == 1 : !raw.isPrimitive());
        return isChar ? (Object) string.charAt(0) : string;
    }

    private Object readWord(Class<?> raw) {
        int start = at;
        while (",]}".indexOf(text.charAt(at)) < 0) at++;
        String word = text.substring(start, at);
        if (word.equals("null")) return null;
        boolean isBoolean = word.equals("true") || word.equals("false");
        require(raw != char.class && (!raw.isPrimitive() || isBoolean == (raw == boolean.class)));
        if (isBoolean) return Boolean.valueOf(word);
        if (raw == double.class || raw == Double.class) return Double.valueOf(word);
        if (raw == float.class || raw == Float.class) return Float.valueOf(word);
        if (raw == BigDecimal.class) return new BigDecimal(word);
        String whole = word.endsWith(".0") ? word.substring(0, word.length() - 2) : word;
        if (raw == int.class || raw == Integer.class) return Integer.valueOf(whole);
        if (raw == long.class || raw == Long.class) return Long.valueOf(whole);
        if (raw == short.class || raw == Short.class) return Short.valueOf(whole);
        if (raw == byte.class || raw == Byte.class) return Byte.valueOf(whole);
        if (raw == BigInteger.class) return new BigInteger(whole);
        if (!word.matches("-?[0-9]+")) return Double.valueOf(word);
        BigInteger number = new BigInteger(word);
        if (number.bitLength() < 32) return number.intValue();
        return number.bitLength() < 64 ? (Object) number.longValue() : number;
    }

    private static void require(boolean fits) {
        if (!fits) throw new IllegalArgumentException();
    }

    private static Type typeArgument(Type type, int position) {
        Type[] arguments = type instanceof ParameterizedType generic ? generic.getActualTypeArguments() : new Type[0];
        return position < arguments.length ? arguments[position] : Object.class;
    }

    private static Class<?> rawClass(Type type) {
        if (type instanceof Class<?> plain) return plain;
        if (type instanceof ParameterizedType generic) return (Class<?>) generic.getRawType();
        if (type instanceof GenericArrayType array) return rawClass(array.getGenericComponentType()).arrayType();
        return type instanceof WildcardType wildcard ? rawClass(wildcard.getUpperBounds()[0]) : Object.class;
    }
}
