import java.util.Random;

// Each player has variables of its own, but moves on from the other's square.
public class Game {
    private int[][] board = new int[8][8];
    private char[] moves = {'d', 'r', 'b'};
    private Random rand;

    public Game(Random rand) {
        this.rand = rand;
    }

    public char selectPlayerTwoMove() {
        return moves[rand.nextInt(moves.length)];
    }

    public int play() {
        int p1x = 1, p1y = 1, p2x = 0, p2y = 0;
        while (p1x < 7 || p1y < 7) {
            char move = selectPlayerTwoMove();
            int dx = p1x < 7 && (move != 'b' || p1y == 7) ? 1 : 0;
            int dy = p1y < 7 && (move != 'r' || p1x == 7) ? 1 : 0;
            p2x = p1x + dx;
            p2y = p1y + dy;
            if (p2x == 7 && p2y == 7) return 2;
            p1x = p2x + dx;
            p1y = p2y + dy;
        }
        return 1;
    }
}
