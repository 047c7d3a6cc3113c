package boardwright;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The generator that a submission is handed: an ordinary one, or one that follows a script. */
@SuppressWarnings("serial")
final class Generator extends Random {
    private static final int MAX_DRAWS = 100_000;
    private static final int SMALL_BOUND = 9;

    // Each lies in its own third of the range and has its own remainder by 3 after scaling by
    // 10, 100 or 1000, so the three differ however a fraction is turned into a move.
    private static final double[] FRACTIONS = {0.0305, 0.4605, 0.8905};

    /** How many outcomes each draw so far has had. */
    final List<Integer> draws = new ArrayList<>();

    private List<?> script;

    Generator(long seed, List<?> script) {
        super(seed);
        this.script = script;
    }

    /** A submission that reseeds its generator gets what it asked for, and no script. */
    @Override
    public synchronized void setSeed(long seed) {
        super.setSeed(seed);
        script = null;
    }

    /** Records a draw with that many outcomes. Gives the scripted one, or -1 with no script. */
    private int draw(int outcomes) {
        if (draws.size() == MAX_DRAWS) throw Spy.stop("never finished: an endless loop of draws");
        if (Spy.trace != null) Spy.trace.add("#draw", null);
        draws.add(outcomes);
        if (script == null) return -1;
        return (int) ((Long) script.get((draws.size() - 1) % script.size()) % outcomes);
    }

    /** A number in the given third of the range, with that remainder by 3. */
    private static int spread(int third, int bound) {
        return (int) ((2L * third + 1) * bound / 6 / 3 * 3 + third);
    }

    @Override
    public int nextInt(int bound) {
        if (bound <= 0) return super.nextInt(bound);
        int outcome = draw(bound <= SMALL_BOUND ? bound : 3);
        if (outcome < 0) return super.nextInt(bound);
        return bound <= SMALL_BOUND ? outcome : spread(outcome, bound);
    }

    // Not marked as an override: Java 11 has no such method.
    public int nextInt(int origin, int bound) {
        return origin + nextInt(bound - origin);
    }

    @Override
    public int nextInt() {
        int outcome = draw(3);
        return outcome < 0 ? super.nextInt() : spread(outcome, Integer.MAX_VALUE);
    }

    @Override
    public long nextLong() {
        int outcome = draw(3);
        return outcome < 0 ? super.nextLong() : spread(outcome, Integer.MAX_VALUE);
    }

    @Override
    public double nextDouble() {
        int outcome = draw(3);
        return outcome < 0 ? super.nextDouble() : FRACTIONS[outcome];
    }

    @Override
    public float nextFloat() {
        int outcome = draw(3);
        return outcome < 0 ? super.nextFloat() : (float) FRACTIONS[outcome];
    }

    @Override
    public boolean nextBoolean() {
        int outcome = draw(2);
        return outcome < 0 ? super.nextBoolean() : outcome == 1;
    }
}
