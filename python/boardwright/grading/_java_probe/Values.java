package boardwright;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Carries values between JSON and Java. Objects stay here, in slots that the grader names. */
final class Values {
    private static final int MAX_TEXT = 2_000;
    private static final int MAX_ITEMS = 100;

    static final Map<Object, Object> SLOTS = new HashMap<>();

    private Values() {}

    static Object plain(Object value) {
        if (value == null || value instanceof Boolean || value instanceof Integer) return value;
        if (value instanceof Enum) return ((Enum<?>) value).name();
        if (value instanceof Number) {
            double number = ((Number) value).doubleValue();
            return number == Math.rint(number) ? (Object) ((Number) value).longValue() : (Object) number;
        }
        String text = value.toString();
        return text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) : text;
    }

    static Object export(Object value, int depth) {
        if (Fields.isPlain(value)) return plain(value);
        if (value instanceof Collection) value = ((Collection<?>) value).toArray();
        if (value.getClass().isArray() && depth > 0) {
            List<Object> items = new ArrayList<>();
            for (int i = 0; i < Math.min(Array.getLength(value), MAX_ITEMS); i++) {
                items.add(export(Array.get(value, i), depth - 1));
            }
            return items;
        }
        List<Object> slots = new ArrayList<>();
        for (Map.Entry<Object, Object> slot : SLOTS.entrySet()) {
            if (slot.getValue() == value) slots.add(slot.getKey());
        }
        return Json.object("class", value.getClass().getSimpleName(), "slots", slots);
    }

    static Object convert(Object json, Class<?> type) {
        if (json instanceof Map) return SLOTS.get(((Map<?, ?>) json).get("slot"));
        if (json instanceof List && type.isArray()) {
            List<?> items = (List<?>) json;
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, convert(items.get(i), type.getComponentType()));
            }
            return array;
        }
        if (json instanceof List) {
            List<Object> items = new ArrayList<>();
            for (Object item : (List<?>) json) items.add(convert(item, Object.class));
            return items;
        }
        if (json instanceof String && type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equalsIgnoreCase((String) json)) return constant;
            }
        }
        if (json instanceof String && (type == char.class || type == Character.class)) {
            return ((String) json).charAt(0);
        }
        if (json instanceof Long && type != long.class && type != Long.class) {
            Long number = (Long) json;
            if (type == byte.class) return number.byteValue();
            if (type == short.class) return number.shortValue();
            return number.intValue();
        }
        return json;
    }
}
