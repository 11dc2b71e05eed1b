"""Tells the user's modules from Python's own, and from those that were installed."""

import os
import sys
from typing import List, Optional

STANDARD_FOLDER = os.path.dirname(os.__file__) + os.sep


def is_installed(file: str) -> bool:
    return "site-packages" in file or "dist-packages" in file


def is_library(file: Optional[str]) -> bool:
    return file is None or file.startswith((STANDARD_FOLDER, "<frozen")) or is_installed(file)


def loaded_files() -> List[str]:
    """The files of all imported modules, apart from Python's own."""
    # Asking a lazy module for an attribute in the usual way would load it.
    files = [object.__getattribute__(module, "__dict__").get("__file__")
             for module in list(sys.modules.values()) if issubclass(type(module), type(sys))]
    return [os.path.abspath(file) for file in files
            if isinstance(file, str) and (is_installed(file) or not is_library(file))]
