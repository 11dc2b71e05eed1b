"""Python runs this at its start, after an editable install has named the user's tree.

It points those names at the revision's checkout. It imports nothing that is
not loaded already, since its time is part of the measured program's.
"""

import os
import sys

TREE = os.environ.get("BAKEOFF_TREE", "")
CHECKOUT = os.environ.get("BAKEOFF_CHECKOUT", "")


def redirected(path: str) -> str:
    if not os.path.isabs(path) or path.startswith(os.path.dirname(CHECKOUT) + os.sep):
        return path
    real = os.path.realpath(path)
    inside = (real + os.sep).startswith(TREE + os.sep)
    return CHECKOUT + real[len(TREE):] if inside else path


class RedirectedFinder:
    """An editable install's finder, whose modules now come from the checkout."""

    def __init__(self, finder: object) -> None:
        self.finder = finder

    def find_spec(self, name: str, path: object = None, target: object = None) -> object:
        spec = getattr(self.finder, "find_spec")(name, path, target)
        if spec is None or not spec.origin or redirected(spec.origin) == spec.origin:
            return spec
        from importlib.util import spec_from_file_location

        origin = redirected(spec.origin)
        return spec_from_file_location(name, origin) if os.path.exists(origin) else None


def run_the_users_own() -> None:
    """This module hides any other of its name, which must still run."""
    ours = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError as error:
        sys.modules[__name__] = ours
        if error.name != __name__:
            raise


sys.path[:] = [redirected(each) for each in sys.path if each != os.path.dirname(__file__)]
for index, each_finder in enumerate(sys.meta_path):
    if "editable" in getattr(each_finder, "__module__", ""):
        sys.meta_path[index] = RedirectedFinder(each_finder)  # type: ignore[call-overload]
run_the_users_own()
