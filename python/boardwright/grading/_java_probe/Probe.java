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
 * The commands are those of the Python probe, and _program.py describes them.
 */
public final class Probe {
    private static final Path CLASSES = Path.of("classes").toAbsolutePath();
    private static final int MAX_DRAWS_REPORTED = 200;
    private static final long REPLY_NANOS = 100_000_000;

    private final Console console = new Console();
    private final Map<Object, Memento> marks = new HashMap<>();
    private Catalogue catalogue;

    public static void main(String[] arguments) throws IOException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        Probe probe = new Probe();
        probe.console.install();
        String password = requests.readLine();
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            List<Object> results = new ArrayList<>();
            long began = System.nanoTime();
            for (Object command : (List<?>) Json.parse(line)) {
                Map<String, Object> result = probe.attempt((List<?>) command);
                results.add(result);
                if (result.containsKey("fatal") || System.nanoTime() - began > REPLY_NANOS) break;
            }
            StringBuilder reply = new StringBuilder("\n").append(password);
            Json.write(results, reply);
            replies.write(reply.append('\n').toString().getBytes(StandardCharsets.US_ASCII));
        }
        Runtime.getRuntime().halt(0);
    }

    private Map<String, Object> attempt(List<?> command) {
        Spy.beginCall();
        console.clear();
        Map<String, Object> result;
        try {
            result = run(command);
        } catch (Throwable thrown) {
            result = failure(thrown);
        }
        if (Spy.stopped != null) {
            result.put("error", Spy.stopped);
            result.put("fatal", true);
            console.install(); // The old stream may hold half a line.
        }
        if (Spy.trace != null) {
            result.put("events", Spy.trace.events);
            result.put("overflowed", Spy.trace.overflowed());
            Spy.trace = null;
        }
        return result;
    }

    private Map<String, Object> run(List<?> command) throws Exception {
        Object first = command.size() > 1 ? command.get(1) : null;
        switch ((String) command.get(0)) {
            case "compile":
                return Build.compile((List<?>) first, CLASSES);
            case "load":
                catalogue = new Catalogue(CLASSES);
                return Json.object("value", catalogue.description);
            case "call":
                return call(command);
            case "fields":
                return Json.object("value", fields(Values.SLOTS.get(first)));
            case "get":
                return Json.object("value", Values.export(Fields.get(field(command), Values.SLOTS.get(first)), 2));
            case "set":
                field(command).set(Values.SLOTS.get(first), Values.convert(command.get(3), field(command).getType()));
                break;
            case "generator":
                Values.SLOTS.put(first, new Generator((Long) command.get(2), (List<?>) command.get(3)));
                Spy.reseed((Long) command.get(2));
                break;
            case "draws":
                List<Integer> draws = ((Generator) Values.SLOTS.get(first)).draws;
                return Json.object("value", draws.subList(0, Math.min(draws.size(), MAX_DRAWS_REPORTED)));
            case "mark":
                marks.put(first, new Memento(Values.SLOTS.values(), catalogue.statics));
                break;
            case "rewind":
                marks.get(first).restore();
                break;
            default:
                throw new IllegalArgumentException("unknown command " + command.get(0));
        }
        return Json.object();
    }

    private Map<String, Object> call(List<?> command) throws ReflectiveOperationException {
        Executable member = catalogue.members.get(((Long) command.get(1)).intValue());
        Object target = Values.SLOTS.get(command.get(2));
        List<?> given = (List<?>) command.get(3);
        Object slot = command.get(4);
        Object observe = command.get(5);
        Class<?>[] types = member.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++) arguments[i] = convert(given.get(i), types[i]);
        if (slot != null) Values.SLOTS.remove(slot);
        boolean sites = "state and sites".equals(observe);
        if (sites || "state".equals(observe)) Spy.trace = new Trace(target, catalogue.statics, sites);
        Object value = member instanceof Method
                ? ((Method) member).invoke(target, arguments)
                : ((Constructor<?>) member).newInstance(arguments);
        Spy.look();
        if (slot != null) Values.SLOTS.put(slot, value);
        Map<String, Object> result = Json.object("value", Values.export(value, 2));
        if ("output".equals(observe)) result.put("output", console.text());
        return result;
    }

    private Object convert(Object argument, Class<?> type) {
        Object constant = argument instanceof Map ? ((Map<?, ?>) argument).get("constant") : null;
        for (Field field : constant == null ? List.<Field>of() : catalogue.statics) {
            if (field.getName().equals(constant) && type.isAssignableFrom(field.getType())) return Fields.get(field, null);
        }
        Object holder = argument instanceof Map ? ((Map<?, ?>) argument).get("inside") : null;
        return holder == null ? Values.convert(argument, type) : inside(Values.SLOTS.get(holder), type);
    }

    /** The first field of that type which the object has, or else a class. */
    private Object inside(Object holder, Class<?> type) {
        for (Field field : allFields(holder)) if (field.getType() == type) return Fields.get(field, holder);
        return null;
    }

    private List<Field> allFields(Object target) {
        List<Field> fields = new ArrayList<>(Fields.of(target.getClass()));
        fields.addAll(catalogue.statics);
        return fields;
    }

    private List<Object> fields(Object target) {
        List<Object> described = new ArrayList<>();
        for (Field field : allFields(target)) {
            described.add(Json.object("name", field.getName(), "type", field.getType().getSimpleName(),
                    "value", Values.export(Fields.get(field, target), 2)));
        }
        return described;
    }

    private Field field(List<?> command) throws NoSuchFieldException {
        for (Field field : allFields(Values.SLOTS.get(command.get(1)))) {
            if (field.getName().equals(command.get(2))) return field;
        }
        throw new NoSuchFieldException((String) command.get(2));
    }

    private static Map<String, Object> failure(Throwable thrown) {
        while (thrown.getCause() != null
                && (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError)) {
            thrown = thrown.getCause();
        }
        if (thrown instanceof OutOfMemoryError) {
            Values.SLOTS.clear();
            return Json.object("error", "ran out of memory (OutOfMemoryError)", "fatal", true);
        }
        String place = "";
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getModuleName() != null || frame.getClassName().startsWith("boardwright.")) continue;
            place = " at " + frame.getFileName() + ":" + frame.getLineNumber();
            break;
        }
        String type = thrown.getClass().getSimpleName();
        if (thrown instanceof StackOverflowError) {
            return Json.object("error", "overflowed the stack (" + type + ")" + place, "fatal", true);
        }
        String message = thrown.getMessage() == null ? "" : ": " + Values.plain(thrown.getMessage());
        boolean deliberate = thrown instanceof IllegalArgumentException || thrown instanceof IllegalStateException
                || !thrown.getClass().getModule().isNamed() || type.equals("Exception") || type.equals("RuntimeException");
        return Json.object("error", "threw " + type + place + message, "deliberate", deliberate);
    }
}
