package boardwright;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Every change to a submission's variables during one call, in order, as name and value:
 * {@code this.board[2][3]}, {@code play:row}. Names that begin with # are other happenings.
 */
final class Trace {
    // A variable that changes more often than this is a loop counter, not a game's position.
    private static final int MAX_CHANGES = 100;
    private static final int MAX_DEPTH = 5;
    private static final int MAX_ITEMS = 150;
    private static final int MAX_EVENTS = 20_000;
    private static final int MAX_LOOKS = 100_000;
    private static final int SITE_DEPTH = 3;
    // Walking the stack is slow, and a knight's coordinate changes less often than this.
    private static final int MAX_SITED_CHANGES = 20;

    private final List<Object> events = new ArrayList<>();
    private final Map<String, Node> roots = new HashMap<>();
    private final List<Node> objects = new ArrayList<>();
    private final List<Field> statics;
    private final boolean withSites;
    private final String calledMethod;
    private final String watchedMethod;
    private int looks;
    private String site = "";

    /** One variable, array element or field, and the value last seen in it. */
    private final class Node {
        final String name;
        final int depth;
        final Map<Object, Node> children = new HashMap<>(4);
        Object root;
        Object last;
        int changes;
        int assignments;

        Node(String name, int depth) {
            this.name = name;
            this.depth = depth;
        }

        void see(Object value) {
            if (Fields.isPlain(value) || value instanceof StringBuilder) record(value);
            else if (depth == MAX_DEPTH || value instanceof Generator) return;
            else if (value instanceof int[]) seeInts((int[]) value);
            else if (value instanceof Collection) seeCollection((Collection<?>) value);
            else if (value instanceof Map) seeMap((Map<?, ?>) value);
            else if (value.getClass().isArray()) seeArray(value);
            else for (Field field : Fields.of(value.getClass())) child(field).see(Fields.get(field, value));
        }

        void record(Object value) {
            if (changes == MAX_CHANGES) return;
            Object plain = Values.plain(value);
            if (plain == null ? last == null : plain.equals(last)) return;
            last = plain;
            changes++;
            if (withSites) noteSite(changes <= MAX_SITED_CHANGES ? currentSite() : "");
            add(name, plain);
        }

        void seeInts(int[] now) {
            boolean known = last instanceof int[] && ((int[]) last).length == now.length;
            int[] before = known ? (int[]) last : new int[now.length];
            if (known && Arrays.equals(before, now)) return;
            for (int i = 0; i < Math.min(now.length, MAX_ITEMS); i++) {
                if (before[i] != now[i]) child(i).see(now[i]);
            }
            last = now.clone();
        }

        void seeArray(Object array) {
            int length = Math.min(Array.getLength(array), MAX_ITEMS);
            for (int i = 0; i < length; i++) child(i).see(Array.get(array, i));
        }

        void seeCollection(Collection<?> collection) {
            if (collection.isEmpty() || collection.size() > MAX_ITEMS) return;
            Object[] items = collection.toArray();
            seeArray(items);
            child(-1).see(items[items.length - 1]);
        }

        void seeMap(Map<?, ?> map) {
            if (map.size() > MAX_ITEMS) return;
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                if (Fields.isPlain(entry.getKey())) child(entry.getKey()).see(entry.getValue());
            }
        }

        Node child(Object key) {
            Node child = children.get(key);
            if (child == null) {
                String step = key instanceof Field ? "." + ((Field) key).getName() : "[" + key + "]";
                child = new Node(name + step, depth + 1);
                children.put(key, child);
            }
            return child;
        }
    }

    private final Node classes = new Node("static", 0);
    private final Node printed = new Node("#print", 0);

    Trace(Object target, List<Field> statics, boolean withSites, String calledMethod, String watchedMethod) {
        this.calledMethod = calledMethod;
        this.watchedMethod = watchedMethod;
        this.statics = statics;
        this.withSites = withSites;
        local("this", target);
        look();
        add("#start", null);
    }

    synchronized void add(String name, Object value) {
        if (events.size() < 2 * MAX_EVENTS) {
            events.add(name);
            events.add(value);
        }
    }

    /** Says where in the submission's code the changes that follow are made. */
    private void noteSite(String now) {
        if (!now.equals(site)) add("#site", site = now);
    }

    private static String currentSite() {
        List<String> calls = new ArrayList<>();
        StackWalker.getInstance().forEach(frame -> {
            int file = SourceFiles.number(frame.getFileName());
            if (file >= 0) calls.add(file + ":" + frame.getLineNumber() + ":" + frame.getByteCodeIndex());
        });
        Collections.reverse(calls);
        return String.join(" ", calls.subList(0, Math.min(calls.size(), SITE_DEPTH)));
    }

    void returned(String method, Object value) {
        if (method.equals(watchedMethod)) add("#return", Values.plain(value));
        if (withSites && method.equals(calledMethod)) add("#end", currentSite());
    }

    synchronized void print(String line) {
        printed.record(line);
    }

    synchronized void local(String name, Object value) {
        Node node = roots.get(name);
        if (node == null) roots.put(name, node = new Node(name, 0));
        if (!Fields.isPlain(value)) {
            if (node.root == null) objects.add(node);
            node.root = value;
            if (++node.assignments > MAX_CHANGES) return; // A parameter of a search.
        }
        node.see(value);
    }

    /** Looks for changes in everything that the submission can reach. */
    synchronized void look() {
        if (++looks > MAX_LOOKS) return;
        for (Node node : objects) node.see(node.root);
        for (Field field : statics) classes.child(field).see(Fields.get(field, null));
    }

    /** The events, and whether a limit was reached, so that changes may have been missed. */
    synchronized Map<String, Object> report() {
        boolean overflowed = looks > MAX_LOOKS || events.size() >= 2 * MAX_EVENTS;
        return Json.object("events", new ArrayList<>(events), "overflowed", overflowed);
    }
}
