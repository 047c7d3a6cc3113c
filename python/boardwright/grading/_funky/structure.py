"""The parts that the assignment asks for by name: the family of tokens, and their two fields."""

from collections.abc import Iterator, Mapping

from .._findings import Fault, Finding, failed, passed
from .._selection import simplified
from .driver import FunkyDriver
from .faults import Faults
from .parts import Parts


def classes(parts: Parts, names: Mapping[str, str], *, java: bool) -> Finding:
    """Whether the tokens extend an abstract class that has ``move``."""
    if flaws := list(_class_flaws(parts, names, java)):
        return failed(Fault(Faults.WRONG_CLASSES, how=". ".join(flaws)), weight="structure")
    *others, last = (kind.name for kind in parts.tokens.values())
    verb = "all do" if others[1:] else "both do"
    return passed(
        f"{', '.join(others)} and {last} {verb}." if others else f"{last} does.", "structure"
    )


def _class_flaws(parts: Parts, names: Mapping[str, str], java: bool) -> Iterator[str]:
    base = parts.base
    if base is None:
        yield f"There is no class {names['FunkyToken']} for the tokens to extend"
        return
    if java and not base.abstract:
        yield f"{base.name} should be abstract"
    if not base.named(names["move"]):
        yield f"{base.name} should declare the method {names['move']}"
    for kind in parts.tokens.values():
        if base.name not in kind.bases:
            yield f"{kind.name} should extend {base.name}"


def fields(driver: FunkyDriver) -> Finding | None:
    """Whether a token has its two fields. None if no token could be made."""
    rules = driver.rules
    driver.start(rules.size, rules.squares, 0)
    [answer] = driver.program.run(("fields", rules.lead))
    found = {simplified(field["name"]).removeprefix("is") for field in answer.value or []}
    if missing := [name for name in ("token", "active") if name not in found]:
        fault = Fault(
            Faults.MISSING_FIELD,
            owner=driver.class_of(rules.lead).name,
            missing=" and no ".join(missing),
        )
        return None if answer.error else failed(fault, weight="structure")
    return passed("It has both.", "structure")
