package boardwright;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.*;

/** Carries values between JSON and Java. Objects stay here, in slots that the grader names. */
final class Values {
    private static final int MAX_TEXT = 2_000;
    private static final int MAX_ITEMS = 100;
    private static final int GLANCE_DEPTH = 2;
    private static final int WHOLE_DEPTH = 8;

    static final Map<Object, Object> SLOTS = new HashMap<>();

    private static long parts;

    private Values() {}

    static Object plain(Object value) {
        if (value == null || value instanceof Boolean || value instanceof Integer || value instanceof Long) return value;
        if (value instanceof Enum) return ((Enum<?>) value).name();
        if (value instanceof BigInteger && ((BigInteger) value).bitLength() < MAX_TEXT) return value;
        if (value instanceof Number) {
            double number = ((Number) value).doubleValue();
            return number == (long) number ? (Object) ((Number) value).longValue() : (Object) number;
        }
        String text = value.toString();
        return text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) : text;
    }

    /** A glance at the value: long text and arrays are cut short. */
    static Object export(Object value) {
        return export(value, GLANCE_DEPTH);
    }

    private static Object export(Object value, int depth) {
        if (value instanceof Optional) value = ((Optional<?>) value).orElse(null);
        if (Fields.isPlain(value)) return plain(value);
        if (value instanceof Collection) value = ((Collection<?>) value).toArray();
        if (!value.getClass().isArray() || depth == 0) return reference(value);
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < Math.min(Array.getLength(value), MAX_ITEMS); i++) items.add(export(Array.get(value, i), depth - 1));
        return items;
    }

    /** All of the value. Each object in it is given a slot. */
    static Object exportWhole(Object value) {
        return exportWhole(value, WHOLE_DEPTH);
    }

    private static Object exportWhole(Object value, int depth) {
        if (value instanceof CharSequence) return value.toString();
        if (Fields.isPlain(value)) return plain(value);
        // A collection of the submission's own making is an object, with methods to call.
        boolean opens = depth > 0 && value.getClass().getModule().isNamed();
        List<Object> items = new ArrayList<>();
        if (depth > 0 && value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) items.add(exportWhole(Array.get(value, i), depth - 1));
            return items;
        }
        if (opens && value instanceof Collection) return exportWhole(((Collection<?>) value).toArray(), depth);
        if (opens && value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                items.add(exportWhole(new Object[] {entry.getKey(), entry.getValue()}, depth));
            }
            return Json.object("map", items);
        }
        if (slotsOf(value).isEmpty()) SLOTS.put("part of a value " + parts++, value);
        return reference(value);
    }

    private static Object reference(Object value) {
        return Json.object("class", value.getClass().getSimpleName(), "slots", slotsOf(value));
    }

    private static List<Object> slotsOf(Object value) {
        List<Object> slots = new ArrayList<>();
        for (Map.Entry<Object, Object> slot : SLOTS.entrySet()) if (slot.getValue() == value) slots.add(slot.getKey());
        return slots;
    }

    static Object convert(Object json, Class<?> type) {
        if (json instanceof Map) return convertTagged((Map<?, ?>) json, type);
        if (json instanceof List && type.isArray()) {
            List<?> items = (List<?>) json;
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, convert(items.get(i), type.getComponentType()));
            }
            return array;
        }
        if (json instanceof List) {
            Collection<Object> items = Set.class.isAssignableFrom(type) ? new LinkedHashSet<>() : new ArrayList<>();
            for (Object item : (List<?>) json) items.add(convert(item, Object.class));
            return items;
        }
        if (json instanceof String && type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equalsIgnoreCase((String) json)) return constant;
            }
        }
        if (json instanceof String && ((String) json).length() == 1 && (type == char.class || type == Character.class)) {
            return ((String) json).charAt(0);
        }
        if (json instanceof Number && (type == float.class || type == Float.class)) return ((Number) json).floatValue();
        if (json instanceof Number && type == Double.class) return ((Number) json).doubleValue();
        if (json instanceof Long && type != long.class && type != Long.class) {
            Long number = (Long) json;
            if (type == byte.class) return number.byteValue();
            if (type == short.class) return number.shortValue();
            if (number == number.intValue()) return number.intValue();
        }
        return json;
    }

    private static Object convertTagged(Map<?, ?> json, Class<?> type) {
        if (json.containsKey("list")) return convert(json.get("list"), type);
        if (!json.containsKey("map")) return SLOTS.get(json.get("slot"));
        Map<Object, Object> map = new LinkedHashMap<>();
        for (Object entry : (List<?>) json.get("map")) {
            map.put(convert(((List<?>) entry).get(0), Object.class), convert(((List<?>) entry).get(1), Object.class));
        }
        return map;
    }
}
