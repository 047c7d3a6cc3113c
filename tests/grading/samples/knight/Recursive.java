import java.util.Random;

// Two methods that call each other, and a search for player 1's move.
public class Game {
    private final int[][] board = new int[8][8];
    private final char[] moves = {'d', 'r', 'b'};
    private final Random random;

    public Game(Random random) {
        this.random = random;
    }

    public char selectPlayerTwoMove() {
        return moves[(int) (random.nextDouble() * moves.length)];
    }

    public int play() {
        for (int i = 7; i >= 0; i--)
            for (int j = 7; j >= 0; j--)
                board[i][j] = loses(i + 1, j + 1) || loses(i, j + 1) || loses(i + 1, j) ? 1 : -1;
        return first(0, 0);
    }

    private boolean loses(int r, int c) {
        return r < 8 && c < 8 && board[r][c] == -1;
    }

    private int first(int r, int c) {
        if (r == 7 && c == 7) return 2;
        if (loses(r + 1, c + 1)) return second(r + 1, c + 1);
        return loses(r, c + 1) ? second(r, c + 1) : second(r + 1, c);
    }

    private int second(int down, int across) {
        if (down == 7 && across == 7) return 1;
        char move = down == 7 ? 'r' : across == 7 ? 'b' : selectPlayerTwoMove();
        return first(move == 'r' ? down : down + 1, move == 'b' ? across : across + 1);
    }
}
