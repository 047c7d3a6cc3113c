"""The parts that the assignment asks for by name: the family of tokens, and their two fields."""

from collections.abc import Iterator, Mapping

from boardwright._assignments import DEMO_SIZE

from .._findings import Fault, Finding, failed, passed
from .._selection import simplified
from .adapter import Adapter
from .faults import Faults
from .parts import Parts
from .referee import DEMO, STEPPER


def classes(parts: Parts, names: Mapping[str, str], *, java: bool) -> Finding:
    """Whether both tokens extend an abstract class that has ``move``."""
    if flaws := list(_class_flaws(parts, names, java)):
        return failed(Fault(Faults.WRONG_CLASSES, how=". ".join(flaws)), weight="structure")
    return passed(f"{parts.stepper.name} and {parts.jumper.name} both do.", "structure")


def _class_flaws(parts: Parts, names: Mapping[str, str], java: bool) -> Iterator[str]:
    base = parts.base
    if base is None:
        yield f"There is no class {names['FunkyToken']} for the two tokens to extend"
        return
    if java and not base.abstract:
        yield f"{base.name} should be abstract"
    if not base.named(names["move"]):
        yield f"{base.name} should declare the method {names['move']}"
    for kind in (parts.stepper, parts.jumper):
        if base.name not in kind.bases:
            yield f"{kind.name} should extend {base.name}"


def fields(adapter: Adapter) -> Finding | None:
    """Whether a token has its two fields. None if no token could be made."""
    adapter.start(DEMO_SIZE, DEMO, 0)
    [answer] = adapter.program.run(("fields", STEPPER))
    found = {simplified(field["name"]).removeprefix("is") for field in answer.value or []}
    if missing := [name for name in ("token", "active") if name not in found]:
        fault = Fault(
            Faults.MISSING_FIELD, owner=adapter.parts.stepper.name, missing=" and no ".join(missing)
        )
        return None if answer.error else failed(fault, weight="structure")
    return passed("It has both.", "structure")
