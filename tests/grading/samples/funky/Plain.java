import java.util.Random;

// Tokens know their square, take eight directions, and make generators of their own.
abstract class FunkyToken {
    public char token;
    public boolean active = true;
    int row, col;

    FunkyToken(char token) {
        this.token = token;
    }

    public abstract void move(FunkyBoard board);
}

class MoveOneToken extends FunkyToken {
    MoveOneToken(char token) {
        super(token);
    }

    public void move(FunkyBoard board) {
        Random rand = new Random();
        int r, c;
        do {
            r = row + rand.nextInt(3) - 1;
            c = col + rand.nextInt(3) - 1;
        } while (r < 0 || c < 0 || r >= board.size || c >= board.size || (r == row && c == col));
        board.moveToken(this, r, c);
    }
}

class RandomToken extends FunkyToken {
    RandomToken(char token) {
        super(token);
    }

    public void move(FunkyBoard board) {
        int r, c;
        do {
            r = (int) (Math.random() * board.size);
            c = (int) (Math.random() * board.size);
        } while (r == row && c == col);
        board.moveToken(this, r, c);
    }
}

public class FunkyBoard {
    final int size;
    FunkyToken[][] grid;

    public FunkyBoard(int size) {
        this.size = size;
        grid = new FunkyToken[size][size];
    }

    public void placeToken(FunkyToken token, int row, int col) {
        grid[row][col] = token;
        token.row = row;
        token.col = col;
    }

    void moveToken(FunkyToken token, int row, int col) {
        grid[token.row][token.col] = null;
        if (grid[row][col] != null) grid[row][col].active = false;
        placeToken(token, row, col);
    }

    public void displayBoard() {
        for (FunkyToken[] line : grid) {
            for (FunkyToken cell : line) System.out.print("|" + (cell == null ? '-' : cell.token));
            System.out.println("|");
        }
        System.out.println();
    }

    public FunkyToken getWinner() {
        FunkyToken last = null;
        int count = 0;
        for (FunkyToken[] line : grid) {
            for (FunkyToken cell : line) {
                if (cell == null) continue;
                last = cell;
                count++;
            }
        }
        return count == 1 ? last : null;
    }
}
