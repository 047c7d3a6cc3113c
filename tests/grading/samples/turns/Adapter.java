public class Adapter {
    private final Heaps game = new Heaps();

    public boolean makeMove(String move) {
        String[] words = move.split(" ");
        return game.take(Integer.parseInt(words[0]), Integer.parseInt(words[1]));
    }

    public int winner() { return game.winner(); }
}
