"""Turns Python's frames into the lines that PythonSampler.java describes and reads."""

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, FrameType
    from typing import Any, Dict, List, Optional, Set

FOLDER = os.path.dirname(__file__)
SAMPLES_FOLDER = os.environ["BAKEOFF_PYTHON_SAMPLES"]
STANDARD_FOLDER = os.path.dirname(os.__file__) + os.sep
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
DEEPEST = 400
# All recent allocations lead to a long collection, and not just the one that happens to start it.
# So it is divided among this many earlier samples of the collector.
LONG_COLLECTION, ALLOCATORS = 0.002, 50


def borrowed(name: str) -> "Any":
    """A module of Python's own, which the program will have to import again if it wants it."""
    path, loaded = sys.path, set(sys.modules)
    sys.path = [each for each in path if (each + os.sep).startswith(STANDARD_FOLDER)]
    try:
        return __import__(name)
    finally:
        sys.path = path
        for each in set(sys.modules) - loaded:
            del sys.modules[each]


OPCODES: "Dict[str, int]" = borrowed("opcode").opmap


class Calls:
    """A program may patch any module's clock or files, as freezegun does, but no class's."""

    now, wall, sleep = time.time_ns, time.perf_counter, time.sleep
    process, thread, clock = time.process_time, time.thread_time, time.clock_gettime
    open, write, close = os.open, os.write, os.close


def on_collection(phase: str, _: object) -> None:
    """A sample that falls due while the collector runs is taken here, as the collector stops."""


def is_own(file: str) -> bool:
    return not (file.startswith((STANDARD_FOLDER, FOLDER, "<frozen")) or "/site-packages/" in file
                or "/dist-packages/" in file)


def has_just_begun(frame: "FrameType") -> bool:
    if sys.version_info < (3, 11):
        return frame.f_lasti < 0
    # This instruction begins a function, and follows each "yield" and "await".
    return frame.f_code.co_code[frame.f_lasti] == OPCODES["RESUME"]


class Stacks:
    """The samples of this process."""

    def __init__(self) -> None:
        self.path = f"{SAMPLES_FOLDER}/{os.getpid()}.python"
        self.lines: "List[str]" = []
        # Hashing code is slow, so it is known by its address, which is its own while it is kept.
        self.numbers: "Dict[int, str]" = {}
        self.kept: "List[CodeType]" = []
        self.new_code: "List[CodeType]" = []
        self.allocators: "List[str]" = []
        self.waits: "Set[str]" = set()

    def of(self, frame: "Optional[FrameType]") -> str:
        """The stack in which a sample fell due, given the frame in which Python noticed that."""
        words = []
        if frame and frame.f_code is on_collection.__code__:
            words = ["collector"] * (frame.f_locals["phase"] == "stop")
            frame = frame.f_back
        elif frame and has_just_begun(frame):
            frame = frame.f_back
        while frame:
            code, caller = frame.f_code, frame.f_back
            # A comprehension is a part of its function, as it is for Python itself from 3.12 on.
            if not (code.co_name in COMPREHENSIONS and caller
                    and caller.f_code.co_filename == code.co_filename):
                words.append(self.numbers.get(id(code)) or self.describe(frame))
            frame = caller
        del words[DEEPEST // 2:-DEEPEST // 2]
        return " ".join(words)

    def describe(self, frame: "FrameType") -> str:
        code = frame.f_code
        number = self.numbers[id(code)] = str(len(self.kept))
        self.kept.append(code)
        file, name = code.co_filename, getattr(code, "co_qualname", code.co_name)
        is_generated = file.startswith("<") and frame.f_globals.get("__name__") != "__main__"
        role = "own" if is_own(file) and not is_generated else "library"
        self.new_code += [code] * (role == "own")
        if not os.path.isabs(file) and os.path.isfile(file):
            file = os.path.abspath(file)
        texts = (text.translate({9: " ", 10: " ", 13: " "}) for text in (name, file))
        self.add("function", number, role, code.co_firstlineno, *texts)
        return number

    def sample(self, kind: str, seconds: float, stack: str, site: str = "") -> None:
        stacks = [stack]
        if stack.startswith("collector"):
            self.allocators = self.allocators[-ALLOCATORS:] + stacks
            if seconds > LONG_COLLECTION:
                stacks = self.allocators
        start = f"{kind}\t{Calls.now()}\t{int(seconds * 1e9 / len(stacks))}"
        self.lines += [f"{start}\t{each}\t{site}\n" for each in stacks]

    def add_wait(self, site: str) -> None:
        if site not in self.waits:
            self.waits.add(site)
            self.add("waits", site)

    def add(self, *fields: object) -> None:
        self.lines.append("\t".join(map(str, fields)) + "\n")

    def write(self) -> None:
        """The file is not kept open, as a program may close any descriptor and reuse its number."""
        lines, self.lines = self.lines, []
        try:
            file = Calls.open(self.path, os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o644)
            try:
                Calls.write(file, "".join(lines).encode(errors="replace"))
            finally:
                Calls.close(file)
        except OSError:
            self.lines = lines + self.lines
