package funky;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

// A static list and no grid, x before y and counted from 1, four directions, a RandomToken that
// may stay, a generator that is passed in, index headers, and a winner that is a String.
public class FunkyBoard {
    static List<FunkyToken> tokens = new ArrayList<>();
    private int n;

    public FunkyBoard(int n) {
        this.n = n;
    }

    int getSize() { return n; }

    public boolean placeToken(FunkyToken t) {
        return tokens.add(t);
    }

    void land(FunkyToken mover, int x, int y) {
        for (FunkyToken t : tokens) if (t != mover && t.x == x && t.y == y) t.capture();
        mover.x = x;
        mover.y = y;
    }

    public void displayBoard() {
        System.out.print("   ");
        for (int x = 1; x <= n; x++) System.out.print(x + " ");
        System.out.println("\n---------------");
        for (int y = 1; y <= n; y++) {
            System.out.printf("%2d ", y);
            for (int x = 1; x <= n; x++) {
                String cell = ".";
                for (FunkyToken t : tokens) if (t.isActive() && t.x == x && t.y == y) cell = t.getToken();
                System.out.print(cell + " ");
            }
            System.out.println();
        }
    }

    public String getWinner() {
        Object[] left = tokens.stream().filter(FunkyToken::isActive).map(t -> t.getToken()).toArray();
        return left.length == 1 ? left[0] + " won!" : "No winner yet";
    }
}

abstract class FunkyToken {
    private final String token;
    private boolean active = true;
    protected int x, y;
    protected Random random;

    FunkyToken(String token, int x, int y, Random random) {
        this.token = token;
        this.x = x;
        this.y = y;
        this.random = random;
    }

    String getToken() { return token; }
    boolean isActive() { return active; }
    void capture() { active = false; }
    abstract void move(FunkyBoard b);
}

class MoveOneToken extends FunkyToken {
    MoveOneToken(String token, int x, int y, Random random) { super(token, x, y, random); }

    @Override
    void move(FunkyBoard b) {
        int[] step = new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}[random.nextInt(4)];
        int toX = x + step[0], toY = y + step[1];
        if (Math.min(toX, toY) < 1 || Math.max(toX, toY) > b.getSize()) move(b);
        else b.land(this, toX, toY);
    }
}

class RandomToken extends FunkyToken {
    RandomToken(String token, int x, int y, Random random) { super(token, x, y, random); }

    @Override
    void move(FunkyBoard b) {
        b.land(this, random.nextInt(b.getSize()) + 1, random.nextInt(b.getSize()) + 1);
    }
}
