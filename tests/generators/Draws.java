import java.util.Random;
import java.util.Scanner;

/** Answers each line of a seed and calls with java.util.Random's draws. A number is a bound. */
public class Draws {
    public static void main(String[] arguments) {
        Scanner lines = new Scanner(System.in);
        while (lines.hasNextLine()) {
            Scanner words = new Scanner(lines.nextLine());
            Random random = new Random(Long.parseLong(words.next()));
            StringBuilder draws = new StringBuilder();
            while (words.hasNext()) {
                draws.append(draw(random, words.next())).append(' ');
            }
            System.out.println(draws.toString().trim());
        }
    }

    static long draw(Random random, String call) {
        switch (call) {
            case "int": return random.nextInt();
            case "long": return random.nextLong();
            case "double": return (long) (random.nextDouble() * (1L << 53));
            case "boolean": return random.nextBoolean() ? 1 : 0;
            default: return random.nextInt(Integer.parseInt(call));
        }
    }
}
