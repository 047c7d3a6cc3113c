"""Imports the libraries that only some features need."""

from importlib import import_module
from types import ModuleType


def require(module: str, purpose: str, packages: str = "") -> ModuleType:
    """Import `module`, or say that `purpose` needs it and which `packages` to install."""
    library = module.partition(".")[0]
    try:
        return import_module(module)
    except ImportError as error:
        if (error.name or library).partition(".")[0] != library:
            raise
        packages = packages or library
        them = "them" if " " in packages else "it"
        named = packages.replace(" ", ", ")
        message = f"{purpose} needs {named}. Install {them} with: pip install {packages}"
        raise ModuleNotFoundError(message, name=library) from error
