"""Instrumented Java means what the plain source means, as the JDK itself runs it."""

import subprocess

import pytest

from boardwright.grading import Submission, grade
from support.submissions import hand_in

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

    static char letter(int n) { if (n > 1) return 65; else return(char) ('a' + n); }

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
        Supplier<Object> other2 = () -> { return list; };
        out.append(letter(1)).append(other2.get() == list);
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


def test_awkward_java_is_instrumented_and_gives_the_same_answer(each_jdk, tmp_path):
    path = tmp_path / "Game.java"
    path.write_text(SOURCE, encoding="utf-8")
    command = [each_jdk / "bin" / "java", "-Dfile.encoding=UTF-8", path]
    plain = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    with Submission("knight", path) as submission:
        assert submission.new("Game").play() == plain
        assert submission._program.unwatched == []


@pytest.mark.parametrize(
    "pause",
    [
        "sleep(9000)",
        "java.lang.Thread.sleep(9000, 1)",
        "Thread.currentThread().sleep(9000)",
        "java.util.concurrent.TimeUnit.SECONDS\n.sleep(9)",
    ],
)
def test_a_pause_is_skipped_however_it_is_written(jdk, tmp_path, pause):
    (tmp_path / "Nap.java").write_text(
        "import static java.lang.Thread.*;"
        f"class Nap {{ int take() throws Exception {{ {pause};"
        " return new Throwable().getStackTrace()[0].getLineNumber(); } }"
    )
    with Submission("naps", tmp_path) as submission:
        assert submission.new("Nap").take() == 1 + pause.count("\n")


def test_the_newest_syntax_is_instrumented(newest_jdk, tmp_path):
    pause = "try { Thread.sleep(java.time.Duration.ofSeconds(9)); } catch (Exception _) {}"
    edits = {"board[row][col] = 0;": f"board[row][col] = 0; var _ = row; {pause}"}
    path = hand_in(tmp_path, "knight/Marker.java", edits)
    assert grade("knight", path).score == 100
    with Submission("knight", path) as submission:
        assert submission._program.unwatched == []


@pytest.mark.parametrize(
    ("method", "verdict"), [("void count() {", "correct"), ("int play() {", "unverified")]
)
def test_a_method_too_long_to_instrument_runs_unwatched_and_we_say_so(
    jdk, tmp_path, method, verdict
):
    long = f"{method} int q = 0; {'q++;' * 6_000}"
    edits = {"int play() {": long if "play" in method else f"{long} }}\n int play() {{"}
    report = grade("knight", hand_in(tmp_path, "knight/NoBoard.java", edits))
    assert report.verdict == verdict
    assert ("could not watch the code at Game.java:13" in str(report)) == (verdict == "unverified")
