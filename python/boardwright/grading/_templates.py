"""Fills the templates of the judges' handouts, with names and text that Java accepts."""

import re
import string
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib import resources

from boardwright.errors import BoardwrightError

from ._selection import simplified

# Java's own words, the methods that every class has, and the classes that need no import.
_RESERVED = """
    abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface
    long native new null package permits private protected public record return sealed short static
    strictfp super switch synchronized this throw throws transient true try var void volatile while
    yield clone equals finalize getClass hashCode notify notifyAll toString wait
    Exception IllegalStateException Integer Math Object Override String System java
"""


def template(judge: str, name: str) -> str:
    """The text of `templates/NAME.in` in a judge's package."""
    return resources.files(judge).joinpath(f"templates/{name}.in").read_text("utf-8")


def filled(
    judge: str, name: str, values: Mapping[str, object], holding: Collection[str] = ()
) -> str:
    """A template with its values, and with the parts whose conditions are among `holding`."""
    text = string.Template("".join(_kept(template(judge, name), holding))).substitute(values)
    return _in_ascii(text) if name.endswith(".java") else text


def java_names(names: Mapping[str, str], **irregular: str) -> dict[str, str]:
    """The instructor's names, with those of our methods that are left spelt as in Java."""

    def spelt(name: str) -> str:
        camel = re.sub("_(.)", lambda letter: letter[1].upper(), name)
        return irregular.get(name, camel if name.islower() else name)

    return {ours: spelt(ours) if theirs == ours else theirs for ours, theirs in names.items()}


def check_names(names: Collection[str], driver: str, taken: Iterable[str]) -> None:
    """Refuse a name of a class or a method with which the handout would not compile."""
    reserved = {*_RESERVED.split(), *taken}
    # Some file systems ignore case, and so does the grader.
    plain = list(map(simplified, [*names, driver]))
    for name in names:
        refusal = f"{name[:200]!r} cannot name a class or a method in the Java handout"
        if not re.fullmatch(r"_*[A-Za-z]\w*", name, re.ASCII):
            raise BoardwrightError(f"{refusal}: use ASCII letters, and then digits too")
        if name in reserved or plain.count(simplified(name)) > 1:
            raise BoardwrightError(f"{refusal}, where it has another use")


def _kept(text: str, holding: Collection[str]) -> Iterator[str]:
    """The lines that these conditions leave, between `#if CONDITION`, `#else` and `#end`."""
    branches: list[bool] = []
    for line in text.splitlines(keepends=True):
        match line.strip().partition(" "):
            case "#if", _, condition:
                branches.append(condition in holding)
            case "#else", _, _:
                branches[-1] = not branches[-1]
            case "#end", _, _:
                branches.pop()
            case _ if all(branches):
                yield line


def _in_ascii(java: str) -> str:
    """With escapes, so that javac reads it alike whatever the machine's encoding."""
    return re.sub(
        r"[^\0-\x7f]",
        lambda match: "\\u" + match[0].encode("utf-16-be").hex(" ", 2).replace(" ", "\\u"),
        java,
    )
