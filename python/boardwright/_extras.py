"""Imports the libraries that only some features need."""

from importlib import import_module
from types import ModuleType


def require(module: str, purpose: str, package: str = "") -> ModuleType:
    """Import `module`, or say that `purpose` needs it and how to install it."""
    library = module.partition(".")[0]
    try:
        return import_module(module)
    except ImportError as error:
        if (error.name or library).partition(".")[0] != library:
            raise
        package = package or library
        # Some shells take an extra's brackets for a pattern.
        argument = f'"{package}"' if "[" in package else package
        message = f"{purpose} needs {package}. Install it with: pip install {argument}"
        raise ModuleNotFoundError(message, name=library) from error
