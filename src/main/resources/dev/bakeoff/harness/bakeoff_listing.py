"""Finds and names the benchmarks among the tests that pytest collects."""

import os
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any, Dict, List, Optional

ADDRESS = re.compile(r" at 0x[0-9a-fA-F]{6,}")
# A frame in the project, whose path is relative.
PLACE = re.compile(r"^(\w.*:\d+): in ", re.MULTILINE)


def top_folder() -> str:
    """The top of the checkout or the user's tree, which differs between contenders."""
    here = Path.cwd()
    top = next((each for each in (here, *here.parents) if (each / ".git").exists()), here)
    return os.environ.get("BAKEOFF_CHECKOUT") or str(top)


def stable_name(node_id: str, top: str) -> str:
    """A parameter's id may hold a path in the project, or an object's address."""
    for spelling in top, top.encode("unicode_escape").decode():
        if spelling != os.sep:
            node_id = node_id.replace(spelling + os.sep, "").replace(spelling + "]", ".]")
    return ADDRESS.sub("", node_id)


def path_of(target: str) -> Path:
    return Path(os.path.abspath(target.partition("::")[0]))


def covers(target: str, path: Path, node_id: str) -> bool:
    """Whether a target stands for a test, or for a file if `node_id` names no test."""
    wanted, test = target.partition("::")[2], node_id.partition("::")[2]
    return path_of(target) in (path, *path.parents) and (
        not wanted or not test or test == wanted or test.startswith((wanted + "::", wanted + "[")))


def cause(traceback: str) -> str:
    """The error and its place, from pytest's account of a file that it could not collect."""
    errors = [line[1:].strip() for line in traceback.splitlines() if line.startswith("E ")]
    if not errors:
        return traceback
    # A missing module is most often the sign of a wrong interpreter.
    advice = [f"(in {sys.executable}; --python chooses another)"] if any(
        each.startswith("ModuleNotFoundError") for each in errors) else []
    places = [f"at {place}" for place in PLACE.findall(traceback)[-1:]]
    return "\n".join([*(each for each in errors if each.strip("^~")), *places, *advice])


def why_skipped(report: Any) -> str:
    return re.sub("^Skipped: ", "", report.longrepr[2])


def uses_fixture(item: Any) -> bool:
    return "benchmark" in getattr(item, "fixturenames", ())


def key_of(item: Any) -> Any:
    """Overlapping targets collect a test twice, while two tests may have one node id."""
    return item.path, item.nodeid, str(item.callspec.indices if hasattr(item, "callspec") else "")


class Listing:
    """pytest gets only the targets' paths, since it gives up if one of its arguments is missing."""

    def __init__(self, targets: List[str], files: Optional[List[str]]) -> None:
        """If an earlier listing has found the `files` with benchmarks, no others are imported."""
        self.targets = targets
        self.files = None if files is None else set(files)
        self.top = top_folder()
        self.names: Dict[Any, str] = {}
        self.uses: "Counter[str]" = Counter()
        self.items: Dict[str, Any] = {}
        self.broken: Dict[str, str] = {}
        self.skipped: Dict[str, str] = {}

    def paths(self) -> List[str]:
        return list(dict.fromkeys(str(path_of(each)) for each in self.targets
                                  if path_of(each).exists()))

    def pytest_sessionstart(self, session: Any) -> None:
        self.root: Path = session.config.rootpath

    def pytest_ignore_collect(self, collection_path: Path) -> Optional[bool]:
        unneeded = (self.files is not None and collection_path.is_file()
                    and collection_path.name != "__init__.py"
                    and str(collection_path) not in self.files)
        return unneeded or None

    def pytest_itemcollected(self, item: Any) -> None:
        """Equal names are numbered here, before any plugin shuffles the tests."""
        # CodSpeed times a test that has only the mark, so its user must hear that we do not.
        is_benchmark = uses_fixture(item) or item.get_closest_marker("benchmark")
        if is_benchmark and key_of(item) not in self.names:
            name = stable_name(item.nodeid, self.top)
            self.uses[name] += 1
            self.names[key_of(item)] = name if self.uses[name] == 1 else f"{name}#{self.uses[name]}"

    def pytest_collectreport(self, report: Any) -> None:
        part = report.nodeid.partition("::")[0]
        path = self.root / part
        if report.failed:
            self.broken[part] = f"{part or 'the suite'} does not load: {cause(report.longreprtext)}"
        elif report.skipped and path.is_file() and b"benchmark" in path.read_bytes():
            self.skipped[part] = why_skipped(report)

    def pytest_collection_finish(self, session: Any) -> None:
        # A file that the words for pytest brought in is under no target, and counts whole.
        chosen = {key_of(item): item for item in session.items if self.is_wanted(item)}
        self.items = {name: chosen[each] for each, name in self.names.items() if each in chosen}

    def is_wanted(self, item: Any) -> bool:
        near = [each for each in self.targets if covers(each, item.path, "")]
        return not near or any(covers(each, item.path, item.nodeid) for each in near)

    def fields(self) -> Dict[str, Any]:
        found = [(item.path, item.nodeid) for item in self.items.values()]
        found += [(self.root / part, "") for part in (*self.broken, *self.skipped)]
        return {
            "names": list(self.items),
            "files": sorted({str(item.path) for item in self.items.values()}),
            "broken": self.broken,
            "skipped": self.skipped,
            "unmatched": [target for target in self.targets
                          if not any(covers(target, *each) for each in found)],
        }
