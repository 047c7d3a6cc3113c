package boardwright;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The fields of a class that reflection may read, inherited ones first. */
final class Fields {
    private static final Map<Class<?>, List<Field>> INSTANCE = new HashMap<>();

    private Fields() {}

    static List<Field> of(Class<?> type) {
        List<Field> fields = INSTANCE.get(type);
        if (fields == null) {
            fields = new ArrayList<>();
            if (type.getSuperclass() != null) fields.addAll(of(type.getSuperclass()));
            fields.addAll(declared(type, false));
            INSTANCE.put(type, fields);
        }
        return fields;
    }

    static List<Field> declared(Class<?> type, boolean statics) {
        List<Field> fields = new ArrayList<>();
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) != statics || field.isSynthetic()) continue;
            // The JDK's own classes show only public fields, such as those of java.awt.Point.
            boolean open = !type.getModule().isNamed() || Modifier.isPublic(field.getModifiers());
            if (open && field.trySetAccessible()) fields.add(field);
        }
        return fields;
    }

    static Object get(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    static boolean isPlain(Object value) {
        return value == null || value instanceof Boolean || value instanceof Character
                || value instanceof String || value instanceof Enum || value instanceof Number;
    }
}
