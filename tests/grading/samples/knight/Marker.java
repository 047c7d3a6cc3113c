import java.util.Random;

// One marker on the board, fields for its square, and a redraw at the edge.
public class Game {
    private int[][] board = new int[8][8];
    private char[] moves = {'d', 'r', 'b'};
    private Random rand;
    private int row;
    private int col;

    public Game(Random rand) {
        this.rand = rand;
        board[0][0] = 1;
    }

    public char selectPlayerTwoMove() {
        return moves[rand.nextInt(3)];
    }

    private char selectPlayerOneMove() {
        if (row % 2 == 0 && col % 2 == 0) return 'd';
        return row % 2 == 0 ? 'b' : 'r';
    }

    private boolean isLegal(char move) {
        return (move == 'r' || row < 7) && (move == 'b' || col < 7);
    }

    private void apply(char move) {
        board[row][col] = 0;
        if (move != 'r') row++;
        if (move != 'b') col++;
        board[row][col] = 1;
    }

    public int play() {
        while (true) {
            apply(selectPlayerOneMove());
            if (row == 7 && col == 7) return 1;
            char move = selectPlayerTwoMove();
            while (!isLegal(move)) move = selectPlayerTwoMove();
            apply(move);
            if (row == 7 && col == 7) return 2;
        }
    }
}
