"""The check of an argument that is True or False. Integers are checked in Rust."""


def checked_flag(name: str, value: bool) -> bool:
    """The argument as Python's own bool."""
    # By name, so that numpy's own counts without numpy being imported.
    if type(value).__name__ not in ("bool", "bool_"):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)
