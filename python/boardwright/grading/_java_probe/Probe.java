package boardwright;

import java.io.*;
import java.lang.reflect.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds a Java submission and does to it what the grader asks. It judges nothing.
 * _protocol.py describes the commands.
 */
public final class Probe {
    private static final long REPLY_NANOS = 100_000_000;

    private final Console console = new Console();
    private final Map<Object, Snapshot> marks = new HashMap<>();
    private final List<Path> jars = new ArrayList<>();
    private final List<Path> sources = new ArrayList<>();
    private int given;
    private Path classes;
    private Catalogue catalogue;

    public static void main(String[] arguments) throws IOException {
        if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) throw new IOException("this Java has no compiler");
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        Probe probe = new Probe();
        probe.console.install();
        String replyPrefix = requests.readLine();
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            List<Object> answers = new ArrayList<>();
            long began = System.nanoTime();
            for (Object command : (List<?>) Json.parse(line)) {
                Map<String, Object> answer = probe.attempt((List<?>) command);
                answers.add(answer);
                if (isFatal((Map<?, ?>) answer.get("error")) || System.nanoTime() - began > REPLY_NANOS) break;
            }
            StringBuilder reply = new StringBuilder("\n").append(replyPrefix);
            Json.write(Json.object("answers", answers, "threads", Thread.activeCount()), reply);
            replies.write(reply.append('\n').toString().getBytes(StandardCharsets.US_ASCII));
        }
        Runtime.getRuntime().halt(0);
    }

    private static boolean isFatal(Map<?, ?> error) {
        return error != null && !List.of("exception", "misfit").contains(error.get("kind"));
    }

    private Map<String, Object> attempt(List<?> command) {
        Spy.beginCall();
        console.clear();
        Map<String, Object> answer;
        try {
            answer = run(command);
        } catch (Throwable thrown) {
            answer = Json.object("error", Mishaps.of(thrown));
        }
        if (Spy.stopped != null) {
            answer.put("error", Spy.stopped);
            console.install(); // The old stream may hold half a line.
        }
        Trace trace = Spy.trace;
        Spy.trace = null;
        if (trace != null) answer.putAll(trace.report());
        return answer;
    }

    private Map<String, Object> run(List<?> command) throws Exception {
        Object first = command.size() > 1 ? command.get(1) : null;
        Object held = Values.SLOTS.get(first);
        switch ((String) command.get(0)) {
            case "open":
                open(Path.of((String) first), (List<?>) command.get(2), (List<?>) command.get(4));
                given = ((Long) command.get(3)).intValue();
                break;
            case "compile":
                try (Build build = new Build(sources, given, classes, jars)) {
                    return build.compile((List<?>) first);
                }
            case "load":
                if (catalogue == null) catalogue = new Catalogue(classes, jars);
                return Json.object("value", catalogue.load());
            case "unload":
                catalogue = null;
                Values.SLOTS.clear();
                Spy.reseed(0, false);
                break;
            case "call":
                return call(command);
            case "no_step_limit":
                Spy.noStepLimit = true;
                break;
            case "fields":
                return Json.object("value", fields(held));
            case "get":
                return Json.object("value", Values.export(Fields.get(field(held, command.get(2)), held)));
            case "set":
                Field field = field(held, command.get(2));
                field.set(held, convert(command.get(3), field.getType()));
                break;
            case "read":
                Object whole = command.get(2) == null ? held : Fields.get(field(held, command.get(2)), held);
                return Json.object("value", Values.exportWhole(whole));
            case "generator":
                Values.SLOTS.put(first, new Generator((Long) command.get(2), (List<?>) command.get(3), (Boolean) command.get(4)));
                break;
            case "reseed":
                Spy.reseed((Long) first, (Boolean) command.get(2));
                break;
            case "draws":
                List<Object> draws = ((Generator) held).draws;
                return Json.object("value", draws.subList(0, (int) Math.min(draws.size(), (Long) command.get(2))));
            case "mark":
                marks.put(first, new Snapshot(Values.SLOTS.values(), catalogue.statics));
                break;
            case "rewind":
                marks.get(first).restore();
                break;
            default:
                throw new IllegalArgumentException("unknown command " + command.get(0));
        }
        return Json.object();
    }

    private void open(Path folder, List<?> paths, List<?> libraries) {
        classes = folder.resolveSibling("classes");
        sources.clear();
        for (Object path : paths) sources.add(folder.resolve((String) path).normalize());
        jars.clear();
        for (Object jar : libraries) jars.add(folder.resolve((String) jar));
    }

    private Map<String, Object> call(List<?> command) throws ReflectiveOperationException {
        Executable member = catalogue.members.get(command.get(1));
        Object target = Values.SLOTS.get(command.get(2));
        List<?> given = (List<?>) command.get(3);
        Object slot = command.get(4);
        Object observe = command.get(5);
        Class<?>[] types = member.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) arguments[i] = convert(given.get(i), types[i]);
        if (slot != null) Values.SLOTS.remove(slot);
        if (observe instanceof Map) {
            Map<?, ?> watch = (Map<?, ?>) observe;
            Spy.trace = new Trace(target, catalogue.statics, (Boolean) watch.get("sites"), member.getName(), (String) watch.get("returns"));
        }
        Object value = member instanceof Method
                ? ((Method) member).invoke(target, arguments)
                : ((Constructor<?>) member).newInstance(arguments);
        Spy.look();
        if (slot != null) Values.SLOTS.put(slot, value);
        Map<String, Object> answer = Json.object("value", Values.export(value));
        if ("output".equals(observe)) answer.put("output", console.text());
        return answer;
    }

    private Object convert(Object argument, Class<?> type) {
        Map<?, ?> reference = argument instanceof Map ? (Map<?, ?>) argument : Map.of();
        if (reference.containsKey("constant")) return constant(reference.get("constant"), type);
        if (reference.containsKey("inside")) return inside(Values.SLOTS.get(reference.get("inside")), type);
        return Values.convert(argument, type);
    }

    private Object constant(Object name, Class<?> type) {
        for (Field field : catalogue.statics) {
            if (field.getName().equals(name) && type.isAssignableFrom(field.getType())) return Fields.get(field, null);
        }
        throw new IllegalArgumentException("there is no constant " + name + " of the type " + type.getSimpleName());
    }

    /** The first field of that type which the object has, or else a class. */
    private Object inside(Object holder, Class<?> type) {
        for (Field field : allFields(holder)) if (field.getType() == type) return Fields.get(field, holder);
        throw new IllegalArgumentException("there is no field of the type " + type.getSimpleName());
    }

    private List<Field> allFields(Object target) {
        List<Field> fields = new ArrayList<>(Fields.of(target.getClass()));
        for (Field field : catalogue.statics) if (field.getDeclaringClass().isInstance(target)) fields.add(field);
        for (Field field : catalogue.statics) if (!field.getDeclaringClass().isInstance(target)) fields.add(field);
        return fields;
    }

    private List<Object> fields(Object target) {
        List<Object> described = new ArrayList<>();
        for (Field field : allFields(target)) {
            described.add(Json.object("name", field.getName(), "type", field.getType().getSimpleName(),
                    "value", Values.export(Fields.get(field, target))));
        }
        return described;
    }

    private Field field(Object target, Object name) throws NoSuchFieldException {
        for (Field field : allFields(target)) if (field.getName().equals(name)) return field;
        throw new NoSuchFieldException((String) name);
    }
}
