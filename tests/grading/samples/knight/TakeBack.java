import java.util.Random;

// Counts from 1, steps off the board and back, draws ahead, and resets itself at the end.
public class Game {
    private Integer[][] board = new Integer[8][8];
    private int[] knight = {1, 1};
    private Random rand;

    public Game(Random rand) {
        this.rand = rand;
    }

    public char selectPlayerTwoMove() {
        return new char[] {'d', 'r', 'b'}[rand.nextInt(3)];
    }

    private void step(char move, int sign) {
        if (move != 'r') knight[0] += sign;
        if (move != 'b') knight[1] += sign;
    }

    public int play() {
        char reply = 'd';
        int winner = 0;
        while (winner == 0) {
            char move = selectPlayerTwoMove();
            step(reply, 1);
            if (knight[0] == 8 && knight[1] == 8) {
                winner = 1;
                break;
            }
            step(move, 1);
            while (knight[0] > 8 || knight[1] > 8) {
                step(move, -1);
                move = selectPlayerTwoMove();
                step(move, 1);
            }
            if (knight[0] == 8 && knight[1] == 8) winner = 2;
            reply = move;
        }
        knight = new int[] {1, 1};
        return winner;
    }
}
