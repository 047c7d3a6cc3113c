import java.util.Random;

// The square is only in the arguments of a recursion, and a move is picked with a fraction.
public class Game {
    static final int ROWS = 8, COLUMNS = 8; static final String LETTERS = "drb"; static final int[] DOWN = {1, 0, 1}, RIGHT = {1, 1, 0}; static final boolean LAST_WINS = true;
    static final boolean[][] MOVER_WINS = new boolean[ROWS][COLUMNS];

    static {
        for (int n = ROWS * COLUMNS - 1; n >= 0; n--) {
            int r = n / COLUMNS, c = n % COLUMNS;
            MOVER_WINS[r][c] = stuck(r, c) ? !LAST_WINS : best(r, c) >= 0;
        }
    }

    char[] moves = LETTERS.toCharArray();
    Random random;

    public Game(Random random) { this.random = random; }

    public char selectPlayerTwoMove() { return moves[(int) (random.nextDouble() * moves.length)]; }

    static boolean stuck(int r, int c) {
        for (int m = 0; m < DOWN.length; m++) if (r + DOWN[m] < ROWS && c + RIGHT[m] < COLUMNS) return false;
        return true;
    }

    static int best(int r, int c) {
        int m = DOWN.length - 1;
        while (m >= 0 && (r + DOWN[m] >= ROWS || c + RIGHT[m] >= COLUMNS || MOVER_WINS[r + DOWN[m]][c + RIGHT[m]])) m--;
        return m;
    }

    int from(int row, int col, int player) {
        if (stuck(row, col)) return LAST_WINS ? 3 - player : player;
        int m;
        do m = player == 1 ? best(row, col) : LETTERS.indexOf(selectPlayerTwoMove());
        while (row + DOWN[m] >= ROWS || col + RIGHT[m] >= COLUMNS);
        return from(row + DOWN[m], col + RIGHT[m], 3 - player);
    }

    public int play() { return from(0, 0, 1); }
}
