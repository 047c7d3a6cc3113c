"""Chess engines that speak the Universal Chess Interface, as players."""

from boardwright._uci.engine import Engine

__all__ = ["Engine"]

Engine.__module__ = "boardwright.players"
