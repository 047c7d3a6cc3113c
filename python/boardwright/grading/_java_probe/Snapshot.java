package boardwright;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.*;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The state of a submission's objects and static fields, which can be put back in place. */
final class Snapshot {
    private final List<Object[]> fields = new ArrayList<>();
    private final Map<Object, Object> contents = new IdentityHashMap<>();
    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Object> pending = new ArrayDeque<>();

    Snapshot(Collection<Object> roots, List<Field> statics) {
        for (Object root : roots) reach(root);
        for (Field field : statics) save(field, null);
        while (!pending.isEmpty()) save(pending.pop());
    }

    private void reach(Object value) {
        boolean changes = !Fields.isPlain(value) || value instanceof AtomicInteger || value instanceof AtomicLong;
        if (changes && !(value instanceof Random) && seen.add(value)) pending.push(value);
    }

    private void save(Field field, Object owner) {
        Object value = Fields.get(field, owner);
        if (!Modifier.isFinal(field.getModifiers())) fields.add(new Object[] {field, owner, value});
        reach(value);
    }

    private void save(Object value) {
        if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            Object copy = Array.newInstance(value.getClass().getComponentType(), length);
            System.arraycopy(value, 0, copy, 0, length);
            contents.put(value, copy);
            if (value instanceof Object[]) for (Object item : (Object[]) value) reach(item);
        } else if (value instanceof Collection) {
            contents.put(value, ((Collection<?>) value).toArray());
            for (Object item : (Collection<?>) value) reach(item);
        } else if (value instanceof Map) {
            contents.put(value, new LinkedHashMap<>((Map<?, ?>) value));
            for (Object item : ((Map<?, ?>) value).values()) reach(item);
        } else if (value instanceof StringBuilder) {
            contents.put(value, value.toString());
        } else if (value instanceof Optional) {
            reach(((Optional<?>) value).orElse(null));
        } else if (value instanceof BitSet) {
            contents.put(value, ((BitSet) value).clone());
        } else if (value instanceof AtomicInteger || value instanceof AtomicLong) {
            contents.put(value, ((Number) value).longValue());
        } else if (value instanceof AtomicBoolean) {
            contents.put(value, ((AtomicBoolean) value).get());
        }
        for (Field field : Fields.of(value.getClass())) save(field, value);
    }

    @SuppressWarnings("unchecked")
    void restore() throws IllegalAccessException {
        for (Object[] saved : fields) ((Field) saved[0]).set(saved[1], saved[2]);
        for (Map.Entry<Object, Object> entry : contents.entrySet()) {
            Object value = entry.getKey();
            Object saved = entry.getValue();
            if (value instanceof Collection) {
                Collection<Object> collection = (Collection<Object>) value;
                if (!same(collection.toArray(), (Object[]) saved)) refill(collection, (Object[]) saved);
            } else if (value instanceof Map) {
                Map<Object, Object> map = (Map<Object, Object>) value;
                if (map.equals(saved)) continue; // It may be one that cannot be changed.
                map.clear();
                map.putAll((Map<?, ?>) saved);
            } else if (value instanceof StringBuilder) {
                ((StringBuilder) value).replace(0, Integer.MAX_VALUE, (String) saved);
            } else if (value instanceof BitSet) {
                ((BitSet) value).clear();
                ((BitSet) value).or((BitSet) saved);
            } else if (value instanceof AtomicInteger) {
                ((AtomicInteger) value).set(((Long) saved).intValue());
            } else if (value instanceof AtomicLong) {
                ((AtomicLong) value).set((Long) saved);
            } else if (value instanceof AtomicBoolean) {
                ((AtomicBoolean) value).set((Boolean) saved);
            } else {
                System.arraycopy(saved, 0, value, 0, Array.getLength(saved));
            }
        }
    }

    private static boolean same(Object[] now, Object[] saved) {
        if (now.length != saved.length) return false;
        for (int i = 0; i < now.length; i++) if (now[i] != saved[i]) return false;
        return true;
    }

    private static void refill(Collection<Object> collection, Object[] saved) {
        if (collection instanceof List && collection.size() == saved.length) {
            for (int i = 0; i < saved.length; i++) ((List<Object>) collection).set(i, saved[i]);
        } else {
            collection.clear();
            Collections.addAll(collection, saved);
        }
    }
}
