import java.util.ArrayList;
import java.util.List;
import java.util.Random;

// A list of square objects that count down to the corner, and a draw wasted on every turn.
public class Game {
    private static final char[] MOVES = {'d', 'r', 'b'};
    private final Random rand;
    private final List<Distance> path = new ArrayList<>();

    private static class Distance {
        final int rowsLeft, columnsLeft;

        Distance(int rowsLeft, int columnsLeft) {
            this.rowsLeft = rowsLeft;
            this.columnsLeft = columnsLeft;
        }

        Distance after(char move) {
            return new Distance(rowsLeft - (move == 'r' ? 0 : 1), columnsLeft - (move == 'b' ? 0 : 1));
        }
    }

    public Game(Random rand) {
        this.rand = rand;
        path.add(new Distance(7, 7));
    }

    public char selectPlayerTwoMove() {
        return MOVES[rand.nextInt(3)];
    }

    public int play() {
        char move = 'd';
        while (true) {
            Distance now = path.get(path.size() - 1);
            if (now.rowsLeft + now.columnsLeft == 0) return path.size() % 2 + 1;
            char drawn = selectPlayerTwoMove();
            if (path.size() % 2 == 0) move = now.rowsLeft == 0 ? 'r' : now.columnsLeft == 0 ? 'b' : drawn;
            path.add(now.after(move));
        }
    }
}
