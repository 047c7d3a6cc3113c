"""Instrumented Java means what the plain source means, as the JDK itself runs it."""

import subprocess

from boardwright.grading import Submission

SOURCE = r"""
import java.util.*;
import java.util.function.*;

@SuppressWarnings(value = "all")
public class Game {
    enum Step { D(1), R(2) { int size() { int n = 5; return n--; } }; int n; Step(int n) { this.n = n; } int size() { return n; } }
    interface Twice { default int of(int n) { n *= 2; return n; } }
    static int shared, table[] = {shared = 4, ++shared};
    static { for (int i = 0; i < 2; i++) shared += i; }
    final int fixed;
    Game() { this(3); }
    Game(int fixed) { super(); this.fixed = fixed; }

    public String play() throws Exception {
        StringBuilder out = new StringBuilder();
        final int ONE = 1;
        int a = 0, unset, b[] = {1, 2}, c = a++ + ++a;
        byte small = 127; small += 1;
        char letter = 'a'; letter++;
        Integer boxed = 1000, other = 1000;
        List<Integer> list = new ArrayList<>(Arrays.asList(7, 0, 9));
        int index = 0;
        list.remove(index++);
        out.append(a).append(c).append(small).append(letter).append(list).append((a = 1000) == other);
        b[index] = b[index = 0] = index + 5;
        if (a > 0) list.add(1); else list.add(2);
        outer: for (int i = 0, j = 3; ; i++, list.add(j--)) while (true) if (i < j) continue outer; else break outer;
        do a--; while (a > 998);
        while (a++ < 1000);
        switch (index) { case ONE: int inside = 2; default: inside = 3; case 5 + ONE: unset = 4; }
        boolean flag;
        if (a > 0 && (flag = a > 5)) out.append(flag);
        IntSupplier lambda = () -> shared++;
        Runnable task = () -> out.append("ran");
        task.run();
        Object anonymous = new Object() { int own = 1; public String toString() { own++; return "" + own; } };
        try (Scanner words = new Scanner("x y")) { out.append(words.next()); }
        var text = "é 🦆"; text += index;
        List<String> inferred; inferred = new ArrayList<>();
        double fraction = 1; fraction /= 4;
        for (int item : list) out.append(item);
        out.append(Arrays.toString(b)).append(unset).append(lambda.getAsInt()).append(anonymous);
        out.append(Step.R.size()).append(new Twice() {}.of(fixed)).append(text.length()).append(fraction);
        return out.append(inferred).append(boxed++).append(table[1]).append(new Throwable().getStackTrace()[0].getLineNumber()).toString();
    }

    public static void main(String[] arguments) throws Exception {
        System.out.print(new Game().play());
    }
}
"""  # noqa: E501


def test_awkward_java_is_instrumented_and_gives_the_same_answer(jdk, tmp_path):
    path = tmp_path / "Game.java"
    path.write_text(SOURCE, encoding="utf-8")
    command = [jdk, "-Dfile.encoding=UTF-8", path]
    plain = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    with Submission("knight", path) as submission:
        assert submission.new("Game").play() == plain
        assert submission._program.instrumented
