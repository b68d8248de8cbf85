package judge;

import java.lang.reflect.Array;
import java.util.*;

/** Writes a returned value as the fields of a reply. */
final class JsonWriter {
    private static final int MAX_DEPTH = 200;

    private static final class NotJson extends Exception {
        NotJson(String typeName) {
            super(typeName);
        }
    }

    static String answerOf(Object value) {
        StringBuilder out = new StringBuilder(value instanceof Set ? "\"foreign\":\"Set\",\"members\":" : "\"value\":");
        try {
            write(value instanceof Set<?> members ? members.toArray() : value, out, 0);
            return out.toString();
        } catch (NotJson foreign) {
            return "\"foreign\":" + quote(foreign.getMessage()) + ",\"text\":" + quote(value.getClass().getName());
        }
    }

    private static void write(Object value, StringBuilder out, int depth) throws NotJson {
        if (depth > MAX_DEPTH) throw new NotJson("list that contains itself or is nested too deeply");
        if (value == null || value instanceof Boolean || value instanceof Number && isOfTheJdk(value)) {
            out.append(value instanceof Float single && single == Math.rint(single) ? (Object) single.doubleValue() : value);
        } else if (value instanceof String || value instanceof Character) {
            out.append(quote(value.toString()));
        } else if (value instanceof Map<?, ?> entries) {
            out.append('{');
            for (Map.Entry<?, ?> entry : entries.entrySet()) {
                if (!(entry.getKey() instanceof String key)) throw new NotJson("Map with keys that are not String");
                out.append(out.charAt(out.length() - 1) == '{' ? "" : ",").append(quote(key)).append(':');
                write(entry.getValue(), out, depth + 1);
            }
            out.append('}');
        } else if (value.getClass().isArray() || value instanceof Collection && !(value instanceof Set)) {
            Object items = value instanceof Collection<?> collection ? collection.toArray() : value;
            out.append('[');
            for (int i = 0, size = Array.getLength(items); i < size; i++) {
                write(Array.get(items, i), i > 0 ? out.append(',') : out, depth + 1);
            }
            out.append(']');
        } else {
            throw new NotJson(value.getClass().getName());
        }
    }

    private static boolean isOfTheJdk(Object value) {
        return value.getClass().getClassLoader() == null;
    }

    static String quote(String text) {
        StringBuilder out = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter >= 32 && letter < 127 && letter != '"' && letter != '\\') out.append(letter);
            else out.append('\\').append('u').append(Integer.toHexString(0x10000 | letter), 1, 5);
        }
        return out.append('"').toString();
    }
}
