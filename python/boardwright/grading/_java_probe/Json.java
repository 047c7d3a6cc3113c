package boardwright;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The part of JSON that the grader speaks. It trusts its input, which the grader wrote. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    static Object parse(String text) {
        return new Json(text).value();
    }

    /** A map from alternating keys and values. */
    static Map<String, Object> object(Object... pairs) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < pairs.length; i += 2) map.put((String) pairs[i], pairs[i + 1]);
        return map;
    }

    static void write(Object value, StringBuilder out) {
        if (value instanceof List) {
            out.append('[');
            for (Object item : (List<?>) value) {
                write(item, out);
                out.append(',');
            }
            close(out, ']');
        } else if (value instanceof Map) {
            out.append('{');
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                quote(entry.getKey().toString(), out);
                write(entry.getValue(), out.append(':'));
                out.append(',');
            }
            close(out, '}');
        } else if (value == null || value instanceof Boolean || value instanceof Number) {
            out.append(value);
        } else {
            quote(value.toString(), out);
        }
    }

    private static void close(StringBuilder out, char bracket) {
        if (out.charAt(out.length() - 1) == ',') out.setLength(out.length() - 1);
        out.append(bracket);
    }

    private static void quote(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c >= ' ' && c <= '~' && c != '"' && c != '\\') out.append(c);
            else out.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
        }
        out.append('"');
    }

    private Object value() {
        char first = text.charAt(at++);
        if (first == '"') return string();
        if (first == '[') {
            List<Object> list = new ArrayList<>();
            while (more(']')) list.add(value());
            return list;
        }
        if (first == '{') {
            Map<Object, Object> map = new LinkedHashMap<>();
            while (more('}')) {
                Object key = value();
                at++;
                map.put(key, value());
            }
            return map;
        }
        int start = at - 1;
        while (",]}".indexOf(text.charAt(at)) < 0) at++;
        if (first == 'n') return null;
        if (first == 't' || first == 'f') return first == 't';
        String number = text.substring(start, at);
        if (number.contains(".") || number.contains("e")) return Double.valueOf(number);
        return Long.valueOf(number);
    }

    private boolean more(char bracket) {
        char next = text.charAt(at);
        if (next == ',' || next == bracket) at++;
        return next != bracket;
    }

    private String string() {
        int end = at;
        while (text.charAt(end) != '"' && text.charAt(end) != '\\') end++;
        if (text.charAt(end) == '"') {
            String unescaped = text.substring(at, end);
            at = end + 1;
            return unescaped;
        }
        StringBuilder out = new StringBuilder();
        for (char c = text.charAt(at++); c != '"'; c = text.charAt(at++)) {
            if (c == '\\') {
                c = text.charAt(at++);
                int control = "bfnrt".indexOf(c);
                if (control >= 0) c = "\b\f\n\r\t".charAt(control);
                else if (c == 'u') c = (char) Integer.parseInt(text.substring(at, at += 4), 16);
            }
            out.append(c);
        }
        return out.toString();
    }
}
