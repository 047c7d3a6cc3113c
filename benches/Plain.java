import java.util.Random;
import java.util.function.ToIntFunction;

/** Both games as a student would write them well, with a new board for each game. */
public class Plain {
    static int knight(Random rng) {
        int[][] board = new int[8][8];
        char[] moves = {'d', 'r', 'b'};
        int row = 0, column = 0, length = 0;
        board[0][0] = 1;
        while (row < 7 || column < 7) {
            char move;
            if (row == 7) move = 'r';
            else if (column == 7) move = 'b';
            else if (length % 2 == 1) move = moves[rng.nextInt(3)];
            else if (row % 2 == 0 && column % 2 == 0) move = 'd';
            else move = row % 2 == 0 ? 'b' : 'r';
            board[row][column] = 0;
            if (move != 'r') row++;
            if (move != 'b') column++;
            board[row][column] = 1;
            length++;
        }
        return length;
    }

    static final int[] DOWN = {-1, -1, 0, 1, 1, 1, 0, -1}, RIGHT = {0, 1, 1, 1, 0, -1, -1, -1};

    static class Token {
        int row, column;
        boolean jumps, active = true;

        Token(int row, int column, boolean jumps) {
            this.row = row;
            this.column = column;
            this.jumps = jumps;
        }
    }

    static int funky(Random rng) {
        Token[][] board = new Token[7][7];
        Token[] tokens = {new Token(3, 1, true), new Token(4, 4, false), new Token(0, 0, true)};
        for (Token token : tokens) board[token.row][token.column] = token;
        for (int left = 3, length = 0; ; ) {
            for (Token token : tokens) {
                if (!token.active) continue;
                int row, column;
                do {
                    if (token.jumps) {
                        row = rng.nextInt(7);
                        column = rng.nextInt(7);
                    } else {
                        int direction = rng.nextInt(8);
                        row = token.row + DOWN[direction];
                        column = token.column + RIGHT[direction];
                    }
                } while (row < 0 || row > 6 || column < 0 || column > 6 || board[row][column] == token);
                length++;
                if (board[row][column] != null) {
                    board[row][column].active = false;
                    if (--left == 1) return length;
                }
                board[token.row][token.column] = null;
                board[row][column] = token;
                token.row = row;
                token.column = column;
            }
        }
    }

    /** Prints the least seconds a game over several rounds, and the mean length. */
    public static void main(String[] arguments) {
        ToIntFunction<Random> game = arguments[0].equals("knight") ? Plain::knight : Plain::funky;
        int games = Integer.parseInt(arguments[1]), rounds = 10;
        Random rng = new Random(1);
        long best = Long.MAX_VALUE, moves = 0;
        for (int round = 0; round < rounds; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < games; i++) moves += game.applyAsInt(rng);
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(best / 1e9 / games + " " + (double) moves / games / rounds);
    }
}
