import java.util.Random;

// A knight that is an object, which tries a move and takes it back, and a table made in play().
public class Game {
    static final int ROWS = 8, COLUMNS = 8; static final String LETTERS = "drb"; static final int[] DOWN = {1, 0, 1}, RIGHT = {1, 1, 0}; static final boolean LAST_WINS = true;

    static class Knight {
        int rank, file;

        boolean tryMove(int i) {
            rank += DOWN[i];
            file += RIGHT[i];
            if (rank < ROWS && file < COLUMNS) return true;
            rank -= DOWN[i];
            file -= RIGHT[i];
            return false;
        }
    }

    int[][] board = new int[ROWS][COLUMNS];
    char[] moves = LETTERS.toCharArray();
    Knight knight = new Knight();
    Random random;

    public Game(Random random) { this.random = random; }

    public char selectPlayerTwoMove() { return moves[random.nextInt(moves.length)]; }

    public int play() {
        int[][] plan = new int[ROWS][COLUMNS]; // 1 + a good move; 0 if lost; negative at the end
        for (int i = ROWS - 1; i >= 0; i--) {
            for (int j = COLUMNS - 1; j >= 0; j--) {
                int best = LAST_WINS ? -1 : -2;
                for (int k = 0; k < moves.length; k++) {
                    if (i + DOWN[k] >= ROWS || j + RIGHT[k] >= COLUMNS) continue;
                    int then = plan[i + DOWN[k]][j + RIGHT[k]];
                    best = then == 0 || then == -1 ? k + 1 : Math.max(best, 0);
                }
                plan[i][j] = best;
            }
        }
        while (true) {
            knight.tryMove(plan[knight.rank][knight.file] - 1);
            board[knight.rank][knight.file] = 1;
            if (plan[knight.rank][knight.file] < 0) return LAST_WINS ? 1 : 2;
            while (!knight.tryMove(LETTERS.indexOf(selectPlayerTwoMove()))) {}
            board[knight.rank][knight.file] = 2;
            if (plan[knight.rank][knight.file] < 0) return LAST_WINS ? 2 : 1;
        }
    }
}
