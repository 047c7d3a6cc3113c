package boardwright;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The generator that a submission is handed: java.util.Random, but for the draws of a script. */
@SuppressWarnings("serial")
final class Generator extends Random {
    private static final int MAX_DRAWS = 100_000;
    // A script tries every outcome of a draw up to this bound, and of a wider one as many as there
    // are moves in the knight race.
    private static final int SMALL_BOUND = 9;
    private static final int WIDE = 3;

    // Each lies in its own third of the range and has its own remainder by 3 after scaling by
    // 10, 100 or 1000, so the three differ however a fraction is turned into a move.
    private static final double[] FRACTIONS = {0.0305, 0.4605, 0.8905};

    /** For each draw so far: how many outcomes it had, and the value given. */
    final List<Object> draws = new ArrayList<>();

    private final boolean repeats;
    private List<?> script;
    private boolean drawing;
    private long count;

    Generator(long seed, List<?> script, boolean repeats) {
        super(seed);
        this.script = script;
        this.repeats = repeats;
    }

    /** A submission that reseeds its generator gets what it asked for, and no script. */
    @Override
    public synchronized void setSeed(long seed) {
        super.setSeed(seed);
        script = null;
    }

    /** Records one draw, and none of those that Random makes of itself on the way. */
    private synchronized <T> T draw(int outcomes, IntFunction<T> scripted, Supplier<T> real) {
        if (drawing) return real.get();
        if (count == MAX_DRAWS && !repeats) throw Spy.stop("endless", "draws", String.format("%,d", count));
        boolean follows = script != null && (repeats || count < script.size());
        int outcome = follows ? (int) ((Long) script.get((int) (count % script.size())) % outcomes) : -1;
        drawing = true;
        try {
            T value = follows ? scripted.apply(outcome) : real.get();
            if (count++ < MAX_DRAWS) draws.add(List.of(outcomes, value));
            Trace trace = Spy.trace;
            if (trace != null) trace.add("#draw", null);
            return value;
        } finally {
            drawing = false;
        }
    }

    private long drawBetween(long origin, long bound, Supplier<Long> real) {
        long width = bound - origin;
        if (width <= 0) return real.get();
        if (width <= SMALL_BOUND || repeats && width <= Integer.MAX_VALUE) return draw((int) width, outcome -> origin + outcome, real);
        return draw(WIDE, third -> origin + spread(third, width), real);
    }

    /** A number in the given third of the range, with that remainder by 3. */
    private static long spread(int third, long width) {
        return (2L * third + 1) * Math.min(width, Integer.MAX_VALUE) / 18 * 3 + third;
    }

    /** Calls a method of Random that Java 11, for which this is compiled, does not have. */
    private long inherited(String name, Class<?> type, Object... arguments) {
        MethodType signature = MethodType.methodType(type, java.util.Collections.nCopies(arguments.length, type));
        try {
            return ((Number) MethodHandles.lookup().findSpecial(Random.class, name, signature, Generator.class)
                    .bindTo(this).invokeWithArguments(arguments)).longValue();
        } catch (RuntimeException | Error thrown) {
            throw thrown;
        } catch (Throwable impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public int nextInt(int bound) {
        return (int) drawBetween(0, bound, () -> (long) super.nextInt(bound));
    }

    public int nextInt(int origin, int bound) {
        return (int) drawBetween(origin, bound, () -> inherited("nextInt", int.class, origin, bound));
    }

    public long nextLong(long bound) {
        return drawBetween(0, bound, () -> inherited("nextLong", long.class, bound));
    }

    public long nextLong(long origin, long bound) {
        return drawBetween(origin, bound, () -> inherited("nextLong", long.class, origin, bound));
    }

    // Later JDKs define these streams in just this way, and JDK 17 gives the same numbers.
    @Override
    public IntStream ints(int origin, int bound) {
        IntStream real = super.ints(origin, bound);
        return Runtime.version().feature() < 17 ? real : IntStream.generate(() -> nextInt(origin, bound));
    }

    @Override
    public IntStream ints(long count, int origin, int bound) {
        return ints(origin, bound).limit(count);
    }

    @Override
    public int nextInt() {
        return draw(WIDE, third -> (int) spread(third, Integer.MAX_VALUE), super::nextInt);
    }

    @Override
    public long nextLong() {
        return draw(WIDE, third -> spread(third, Integer.MAX_VALUE), super::nextLong);
    }

    @Override
    public double nextDouble() {
        return draw(WIDE, third -> FRACTIONS[third], super::nextDouble);
    }

    @Override
    public float nextFloat() {
        return draw(WIDE, third -> (float) FRACTIONS[third], super::nextFloat);
    }

    @Override
    public boolean nextBoolean() {
        return draw(2, outcome -> outcome == 1, super::nextBoolean);
    }
}
