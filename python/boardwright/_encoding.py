"""Tells text in UTF-16 or UTF-32 from text in an 8-bit encoding."""

from json import detect_encoding


def wide_encoding(head: bytes) -> str | None:
    """The codec of a text that starts with these bytes, or None if its ASCII takes a byte each."""
    first, *later = (detect_encoding(head[at : at + 4]) for at in range(0, len(head[:200]) or 1, 4))
    if first == "utf-8-sig":
        return None
    if first in ("utf-16", "utf-32"):
        return first
    # Without a byte order mark, `detect_encoding` counts on a start in ASCII, as JSON has.
    if first != "utf-8" and "\t" <= head[:4].decode(first, "ignore")[:1] <= "~":
        return first
    return next((c for c in ("utf-16-le", "utf-16-be") if 2 * later.count(c) > len(later)), None)
