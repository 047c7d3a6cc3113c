package boardwright;

import java.util.SplittableRandom;

/** What instrumented source calls. See {@link Instrumenter} for where each call goes. */
public final class Spy {
    private static final long MAX_STEPS = 200_000_000;
    private static final long MAX_WATCHED_STEPS = 5_000_000;

    /** The trace of the call under way, or null when nobody is watching. */
    static Trace trace;

    /** Why the call under way was stopped. It outlasts a submission that catches the error. */
    static String stopped;

    private static long steps;
    private static long salt;
    private static SplittableRandom seeds = new SplittableRandom(0);

    private Spy() {}

    static void beginCall() {
        steps = 0;
        stopped = null;
    }

    /** Makes the submission's own generators repeatable, and different for each salt. */
    static void reseed(long newSalt) {
        seeds = new SplittableRandom(newSalt);
        salt = seeds.nextLong();
    }

    static Error stop(String cause) {
        if (stopped == null) stopped = cause;
        return new Error(cause);
    }

    public static void step() {
        if (++steps > (trace == null ? MAX_STEPS : MAX_WATCHED_STEPS)) {
            throw stop("never finished: an endless loop");
        }
    }

    public static int note(String name, Object value) {
        if (trace != null) trace.local(name, value);
        return 0;
    }

    public static int look() {
        if (trace != null) trace.look();
        return 0;
    }

    public static void exit(int status) {
        throw stop("called System.exit(" + status + ")");
    }

    public static void sleep(long... time) throws InterruptedException {}

    public static double random() {
        return seeds.nextDouble();
    }

    public static long freshSeed(long... clock) {
        return seeds.nextLong();
    }

    /** A fixed seed stays fixed within a game, or many games would all be the same one. */
    public static long fixedSeed(long seed) {
        return seed ^ salt;
    }

    // One overload a type, so that a wrapped expression keeps its own.
    public static boolean keep(boolean value, int seen) { return value; }
    public static byte keep(byte value, int seen) { return value; }
    public static short keep(short value, int seen) { return value; }
    public static char keep(char value, int seen) { return value; }
    public static int keep(int value, int seen) { return value; }
    public static long keep(long value, int seen) { return value; }
    public static float keep(float value, int seen) { return value; }
    public static double keep(double value, int seen) { return value; }
    public static <T> T keep(T value, int seen) { return value; }
}
