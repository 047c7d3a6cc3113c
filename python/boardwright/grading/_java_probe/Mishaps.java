package boardwright;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What went wrong in a command, as data. The grader finds the words. */
final class Mishaps {
    private static final int MAX_PLACES = 3;

    private Mishaps() {}

    static Map<String, Object> notCompiled(List<Object> problems) {
        return Json.object("error", Json.object("kind", "compile", "problems", problems));
    }

    /** A mishap at the innermost lines of the submission that the throwable passed through. */
    static Map<String, Object> at(Throwable thrown, String kind, String name, String detail) {
        List<Object> places = new ArrayList<>();
        List<StackTraceElement> frames = List.of(thrown.getStackTrace());
        // The stack may run out in any helper. The calls that repeat are further down.
        for (StackTraceElement frame : frames.subList(kind.equals("stack") ? frames.size() / 2 : 0, frames.size())) {
            List<Integer> place = List.of(SourceFiles.number(frame.getFileName()), frame.getLineNumber());
            if (place.get(0) >= 0 && places.size() < MAX_PLACES && !places.contains(place)) places.add(place);
        }
        return Json.object("kind", kind, "name", name, "detail", detail, "places", places);
    }

    static Map<String, Object> of(Throwable thrown) {
        // Reflection wraps whatever the submission throws, so anything else came from the probe.
        boolean submitted = false;
        while (thrown.getCause() != null
                && (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError)) {
            thrown = thrown.getCause();
            submitted = true;
        }
        if (thrown instanceof OutOfMemoryError) Values.SLOTS.clear();
        String name = thrown.getClass().getSimpleName();
        String detail = thrown.getMessage() == null ? "" : (String) Values.plain(thrown.getMessage());
        boolean lacking = name.equals("HeadlessException") || thrown instanceof UnsatisfiedLinkError
                || thrown.getCause() instanceof ClassNotFoundException;
        String kind = thrown instanceof OutOfMemoryError ? "memory"
                : thrown instanceof StackOverflowError ? "stack"
                : lacking ? "lacking" : submitted ? "exception" : "misfit";
        Map<String, Object> mishap = at(thrown, kind, name, detail);
        mishap.put("deliberate", kind.equals("exception") && (thrown instanceof IllegalArgumentException
                || thrown instanceof IllegalStateException || !thrown.getClass().getModule().isNamed()
                || name.equals("Exception") || name.equals("RuntimeException")));
        return mishap;
    }
}
