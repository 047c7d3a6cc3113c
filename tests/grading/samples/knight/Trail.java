import java.util.*;

// A trail of player numbers, the square in locals, and a forced move at the edge.
public class Game {
    int board[][];
    char moves[] = new char[] {'d', 'r', 'b'};
    Random generator;

    public Game(Random r) {
        generator = r;
        board = new int[8][8];
    }

    public char selectPlayerTwoMove() {
        int n = Math.abs(generator.nextInt() % 3);
        return moves[n];
    }

    public int play() {
        int x = 0, y = 0, turn = 1;
        char last = 'd';
        while (board[7][7] == 0) {
            if (turn == 2) {
                if (y == 7) last = 'r';
                else if (x == 7) last = 'b';
                else last = selectPlayerTwoMove();
            }
            switch (last) {
                case 'd':
                    x += 1;
                    y += 1;
                    break;
                case 'r':
                    x += 1;
                    break;
                default:
                    y += 1;
            }
            board[x][y] = turn;
            turn = 3 - turn;
        }
        return board[7][7];
    }
}
