import java.util.Random;

// Static state, a padded board of strings that is searched for the knight, and debug prints.
public class Game {
    static String[][] grid = new String[9][9];
    static Random rng;

    public Game(Random seed) {
        rng = seed;
    }

    public static char selectPlayerTwoMove() {
        int choice = rng.nextInt(3) + 1;
        if (choice == 1) return 'd';
        else if (choice == 2) return 'r';
        return 'b';
    }

    static boolean shift(char move) {
        for (int i = 1; i <= 8; i++) {
            for (int j = 1; j <= 8; j++) {
                if (!grid[i][j].equals("K")) continue;
                try {
                    grid[i + (move == 'r' ? 0 : 1)][j + (move == 'b' ? 0 : 1)] = "K";
                } catch (ArrayIndexOutOfBoundsException e) {
                    return false;
                }
                grid[i][j] = "-";
                for (String[] line : grid) System.out.println(String.join(" ", line));
                return true;
            }
        }
        return false;
    }

    public static int play() {
        for (int i = 0; i < 9; i++) for (int j = 0; j < 9; j++) grid[i][j] = "-";
        grid[1][1] = "K";
        shift('d');
        while (true) {
            char move;
            do {
                move = selectPlayerTwoMove();
            } while (!shift(move));
            if (grid[8][8].equals("K")) return 2;
            shift(move);
            if (grid[8][8].equals("K")) return 1;
        }
    }
}
