"""Both probes answer the same commands alike, for one program written in each language."""

import subprocess

import pytest

import boardwright as bw
from boardwright.grading import Submission
from boardwright.grading._mishaps import Cause
from boardwright.grading._protocol import RESTART, Watch, call, constant, is_in_slot, slot

JAVA = """import java.util.*; import java.util.concurrent.atomic.*;
class Box {
    static int made = 0, LIMIT = 9;
    private int[] items = {1, 2};
    Random rng;
    Box(Random rng) { this.rng = rng; made++; }
    private int add(int n) { items[0] += n; return items[0]; }
    char pick() { return "drb".charAt(rng.nextInt(3)); }
    int walk() { int row = 4; pick(); row = 5; System.out.println("at " + row); return row; }
    void fail() { throw new IllegalArgumentException("no"); }
    int slip() { return items[2]; }
    int dive() { return dive(); }
    void spin() { while (made > 0) {} }
    void quit() { System.exit(3); }
    void ask() { new Scanner(System.in).nextLine(); }
    Object nest() { return List.of(Map.of("box", new Box(null)), "x".repeat(5000), new int[500]); }
    int chance() { return new Random().nextInt(1000000); }
    int fixed() { return new Random(42).nextInt(1000000); }
    Optional<int[]> maybe = Optional.of(new int[1]);
    BitSet bits = new BitSet();
    AtomicInteger count = new AtomicInteger();
    int bump() {
        bits.set(bits.length());
        return ++maybe.get()[0] + bits.length() + count.incrementAndGet();
    }
}
"""
PYTHON = """import random, sys
class Box:
    made = 0; LIMIT = 9


    def __init__(self, rng): self.items, self.rng = [1, 2], rng; Box.made += 1
    def _add(self, n): self.items[0] += n; return self.items[0]
    def pick(self): return "drb"[self.rng.next_int(3)]
    def walk(self): return self.walk_on()
    def fail(self): raise ValueError("no")
    def slip(self): return self.items[2]
    def dive(self): return self.dive()
    def spin(self): return self.spin_on()
    def quit(self): sys.exit(3)
    def ask(self): input()
    def nest(self): return [{"box": Box(None)}, "x" * 5000, [0] * 500]
    def chance(self): return random.Random().randrange(1000000)
    def fixed(self): return random.Random(42).randrange(1000000)
    def walk_on(self):
        row = 4
        self.pick()
        row = 5
        print("at", row)
        return row
    def spin_on(self):
        while Box.made > 0:
            pass
"""


class Box:
    """A program with a Box in slot "box", made with a generator in slot "rng"."""

    def __init__(self, program):
        self.program, self.run, self.kind = program, program.run, program.find("Box")
        self.new(1, None)

    def new(self, seed, script, repeats=False):
        made = call(self.kind.constructors[0], None, [slot("rng")], keep="box")
        assert not any(a.error for a in self.run(("generator", "rng", seed, script, repeats), made))

    def command(self, name, *arguments, **options):
        return call(self.kind.named(name)[0], "box", arguments, **options)

    def __call__(self, name, *arguments, **options):
        return self.run(self.command(name, *arguments, **options))[0]

    def get(self, name):
        return self.run(("get", "box", name))[0].value


@pytest.fixture(scope="module", params=["Java", "newest Java", "Python"])
def submission(request, tmp_path_factory):
    name, text = ("box.py", PYTHON) if request.param == "Python" else ("Box.java", JAVA)
    (path := tmp_path_factory.mktemp("probe") / name).write_text(text)
    with pytest.MonkeyPatch.context() as patch, Submission("boxes", path) as running:
        if request.param == "newest Java":
            patch.setenv("JAVA_HOME", str(request.getfixturevalue("newest_jdk_home")))
        elif request.param == "Java":
            request.getfixturevalue("jdk")
        running.new("Box", None)
        patch.undo()
        yield running


@pytest.fixture
def box(submission):
    return Box(submission._session.program())


def test_classes_are_described(box):
    [add] = box.kind.named("add")
    assert (add.access, [parameter.name for parameter in add.parameters]) == ("private", ["n"])
    assert box.kind.constants["LIMIT"] == 9


def test_calls_fields_and_constants(box):
    assert box("add", 5).value == 6
    assert box("add", constant("LIMIT")).value == 15
    box.run(("set", "box", "items", {"list": [7, 8]}))
    fields = {field["name"]: field["value"] for field in box.run(("fields", "box"))[0].value}
    assert (fields["items"], fields["made"]) == ([7, 8], 1)
    assert is_in_slot(fields["rng"], "rng")


def test_state_is_rewound_and_a_reset_forgets_static_fields(box):
    box.run(("mark", "here"), box.command("add", 5), ("rewind", "here"))
    assert box.get("items") == [1, 2]
    box.run(RESTART)
    box.new(1, None)
    box.new(1, None)
    assert box.get("made") == 2
    box.program.reset()
    assert Box(box.program).get("made") == 1


def test_what_the_jdks_own_holders_keep_is_rewound(box):
    if box.program.is_java:
        box.run(("mark", "here"), box.command("bump"), ("rewind", "here"))
        assert box("bump").value == 3


def test_a_whole_value_is_read_where_a_glance_is_cut_short(box):
    glance = box("nest", keep="value").value
    assert (len(glance[1]), len(glance[2])) == (2_000, 100)
    mapping, text, numbers = box.run(("read", "value", None))[0].value
    assert (len(text), len(numbers)) == (5_000, 500)
    [[key, inner]] = mapping["map"]
    assert (key, box.run(("get", inner["slots"][0], "items"))[0].value) == ("box", [1, 2])


@pytest.mark.parametrize("repeats", [True, False])
def test_a_script_repeats_or_gives_way_to_the_seed(box, repeats):
    box.new(7, [2, 1], repeats)
    seeded = bw.JavaRandom(7)
    expected = [2, 1, 2, 1] if repeats else [2, 1, seeded.next_int(3), seeded.next_int(3)]
    assert [box("pick").value for _ in range(4)] == ["drb"[draw] for draw in expected]
    assert box.run(("draws", "rng", 9))[0].value == [[3, draw] for draw in expected]


def test_own_generators_are_repeatable_and_keep_their_seeds_unless_varied(box):
    def draws(seed, vary):
        box.run(("reseed", seed, vary))
        return box("chance").value, box("fixed").value

    assert draws(1, False) == draws(1, False)
    (first, fixed), (second, same), (_, varied) = draws(1, False), draws(2, False), draws(2, True)
    assert first != second
    assert fixed == same != varied


def test_a_trace_has_changes_draws_picks_and_prints_in_order(box):
    answer = box("walk", observe=Watch(sites=True, returns="pick"))
    events = list(zip(answer.events[::2], answer.events[1::2], strict=True))
    after_start = events[events.index(("#start", None)) + 1 :]
    seen = [(name.rpartition(":")[2], value) for name, value in after_start if name != "#site"]
    assert seen[:-1] == [
        ("row", 4),
        ("#draw", None),
        ("#return", "d"),
        ("row", 5),
        ("#print", "at 5"),
    ]
    assert seen[-1][0] == "#end"
    assert seen[-1][1].startswith("0:9")
    assert box("walk", observe="output").output.strip() == "at 5"


@pytest.mark.parametrize(
    ("method", "kind", "line", "deliberate"),
    [
        ("fail", Cause.EXCEPTION, 10, True),
        ("slip", Cause.EXCEPTION, 11, False),
        ("dive", Cause.STACK, 12, False),
        ("spin", Cause.ENDLESS, 13, False),
        ("quit", Cause.EXIT, 14, False),
        ("ask", Cause.INPUT, 15, False),
    ],
)
def test_a_mishap_has_a_kind_and_a_place(box, method, kind, line, deliberate):
    watch = Watch(sites=False, returns=None)
    failed, following = box.run(box.command(method, observe=watch), box.command("add", 1))
    mishap = failed.error
    assert (mishap.kind, mishap.places[-1].line, mishap.deliberate) == (kind, line, deliberate)
    assert mishap.is_the_students
    assert (following.error == mishap) == mishap.fatal == (kind is not Cause.EXCEPTION)


def test_a_command_that_does_not_fit_is_not_the_students_fault(box):
    for command in (("get", "box", "nothing"), ("rewind", "never marked")):
        [answer] = box.run(command)
        assert (answer.error.kind, answer.error.is_the_students) == (Cause.MISFIT, False)


EVERY_METHOD = """import java.util.*;
public class Dice {
    String roll(Random r) {
        byte[] bytes = new byte[5];
        r.nextBytes(bytes);
        List<Integer> deck = new ArrayList<>(List.of(1, 2, 3, 4, 5));
        Collections.shuffle(deck, r);
        return Arrays.deepToString(new Object[] {
            bytes, deck, r.nextInt(), r.nextInt(3), r.nextInt(64), r.nextInt(1000), r.nextInt(0, 2),
            r.nextInt(-5, 100), r.nextInt(Integer.MIN_VALUE, 7), r.nextLong(), r.nextLong(3),
            r.nextLong(5, 1L << 40), r.nextDouble(), r.nextDouble(3), r.nextDouble(1, 2),
            r.nextFloat(), r.nextFloat(2), r.nextBoolean(), r.nextGaussian(), r.nextGaussian(1, 2),
            r.nextExponential(), r.ints(3).toArray(), r.ints(4, 0, 3).toArray(),
            r.ints(0, 8).limit(3).toArray(), r.longs(2, 0, 9).toArray(), r.doubles(2).toArray(),
            new Random(42).nextInt(), r.nextInt()});
    }

    public static void main(String[] arguments) {
        System.out.print(new Dice().roll(new Random(1)));
    }
}
"""


def test_a_generator_is_the_jdks_own_in_every_method(each_jdk, tmp_path):
    (path := tmp_path / "Dice.java").write_text(EVERY_METHOD)
    plain = subprocess.check_output([each_jdk / "bin" / "java", path], text=True)
    with Submission("dice", path) as submission:
        assert submission.new("Dice").roll(submission.generator(1)) == plain
