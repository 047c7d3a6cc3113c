package boardwright;

import java.time.Duration;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** What instrumented source calls. See {@link Instrumenter} for where each call goes. */
public final class Spy {
    private static final long MAX_STEPS = 200_000_000;
    // A step takes about ten times as long while it is watched.
    private static final long MAX_WATCHED_STEPS = 20_000_000;
    private static final int STEPS_BETWEEN_RESTS = 1_000;
    private static final long REST_NANOS = 20_000_000;
    private static final Thread CALLER = Thread.currentThread();

    /** The trace of the call under way, or null when nobody is watching. */
    static volatile Trace trace;

    /** Why the call under way was stopped. It outlasts a submission that catches the error. */
    static volatile Map<String, Object> stopped;

    /** Whether the next call is limited by the clock alone. */
    static boolean noStepLimit;

    private static long calls;
    private static long steps;
    private static int backgroundSteps;
    private static long salt;
    private static SplittableRandom seeds = new SplittableRandom(0);

    private Spy() {}

    static void beginCall() {
        calls++;
        steps = noStepLimit ? Long.MIN_VALUE : 0;
        noStepLimit = false;
        stopped = null;
    }

    /** Makes the submission's unseeded generators repeatable. With `vary`, changes its fixed seeds too. */
    static void reseed(long seed, boolean vary) {
        seeds = new SplittableRandom(seed);
        long drawn = seeds.nextLong();
        salt = vary ? drawn : 0;
    }

    /** Whether this thread is doing the call's work: it is the caller, or the caller waits for it. */
    static boolean atWork() {
        if (Thread.currentThread() == CALLER) return true;
        Thread.State state = CALLER.getState();
        return state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING;
    }

    /** The error to throw. From a thread in the background it ends that thread alone. */
    static Error stop(String kind, String name, String detail) {
        Error error = new Error(kind);
        if (stopped == null && atWork()) stopped = Mishaps.at(error, kind, name, detail);
        return error;
    }

    /** For a class that the grader supplies, when it cannot do its part. */
    public static Error unsure(String why) {
        return stop("unsure", "", why);
    }

    /** How many commands the grader has given. */
    public static long calls() {
        return calls;
    }

    /** Short enough for the JIT to put it into the submission's loops. */
    public static void step() {
        if (steps < MAX_WATCHED_STEPS && Thread.currentThread() == CALLER) steps++;
        else stepWithChecks();
    }

    private static void stepWithChecks() {
        if (!atWork()) {
            // A thread that spins in the background must not starve the calls.
            if (++backgroundSteps % STEPS_BETWEEN_RESTS == 0) LockSupport.parkNanos(REST_NANOS);
        } else if (++steps > (trace == null ? MAX_STEPS : MAX_WATCHED_STEPS)) {
            throw stop("endless", "rounds of loops", String.format("%,d", steps - 1));
        }
    }

    public static int note(String name, Object value) {
        Trace watching = trace;
        if (watching != null && atWork()) watching.local(name, value);
        return 0;
    }

    public static int look() {
        Trace watching = trace;
        if (watching != null && atWork()) watching.look();
        return 0;
    }

    public static void returned(String method, Object value) {
        Trace watching = trace;
        if (watching != null && atWork()) watching.returned(method, value);
    }

    public static void exit(int status) {
        throw stop("exit", "System.exit", String.valueOf(status));
    }

    /** A pause made for show is skipped. A background thread's is real, or it would spin. */
    public static void sleep(TimeUnit unit, long time) throws InterruptedException {
        if (Thread.currentThread() != CALLER) unit.sleep(time);
    }

    public static void sleep(long milliseconds, int... nanoseconds) throws InterruptedException {
        sleep(TimeUnit.MILLISECONDS, milliseconds);
    }

    public static void sleep(Duration time) throws InterruptedException {
        sleep(time.toMillis());
    }

    public static void sleep(Thread any, long milliseconds) throws InterruptedException {
        sleep(milliseconds);
    }

    public static double random() {
        return seeds.nextDouble();
    }

    public static long freshSeed(long... clock) {
        return seeds.nextLong();
    }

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
