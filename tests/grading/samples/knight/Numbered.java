import java.util.Random;

// The square is one number from 0 to 63.
public class Game {
    private final Random rand;

    public Game(Random rand) {
        this.rand = rand;
    }

    public char selectPlayerTwoMove() {
        return "drb".toCharArray()[rand.nextInt(3)];
    }

    public int play() {
        int square = 0;
        int stride = 9;
        for (int player = 1; ; player = 3 - player) {
            if (player == 2) {
                char move = square >= 56 ? 'r' : square % 8 == 7 ? 'b' : selectPlayerTwoMove();
                stride = move == 'd' ? 9 : move == 'r' ? 1 : 8;
            }
            square += stride;
            if (square == 63) return player;
        }
    }
}
