public class Heaps {
    private final int[] heaps = {3, 4, 5};
    private int moves;

    public boolean take(int heap, int count) {
        if (count > heaps[heap]) return false;
        heaps[heap] -= count;
        moves++;
        return true;
    }

    public int winner() {
        return heaps[0] + heaps[1] + heaps[2] > 0 ? 0 : 2 - moves % 2;
    }
}
