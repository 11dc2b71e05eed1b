"""Bakeoff's worker for Python snippets. FunctionWorker.java describes what it is asked."""

import atexit
import json
import os
import signal
import sys
import types
from typing import Any, Dict, Iterable, NoReturn, Optional, Tuple

from bakeoff_protocol import Helpers, answer, greet, restore_stack_limit
from bakeoff_snippet import WRAPPER_LINE, Program, init_for_child

OWN_FOLDER = os.path.dirname(os.path.abspath(__file__))
REQUESTS, ANSWERS = 3, 4
REQUEST_VARIABLE = "BAKEOFF_SNIPPET"


def check(request: Dict[str, Any]) -> Dict[str, Any]:
    mistake = None
    try:
        Program(request)
    except SyntaxError as error:
        mistake = {"part": error.filename or request["code"]["name"], "line": error.lineno or 1,
                   "column": error.offset or 1, "message": error.msg}
    version = f"{sys.implementation.name} {sys.version.split()[0]}"
    return {"version": version, "executable": sys.executable, "mistake": mistake}


class Server:
    """Each request is the method of its name, which returns the fields of its answer, if any."""

    program: Program

    def __init__(self, request: Dict[str, Any]) -> None:
        self.request = request
        self.result: Any = None
        self.inputs: Any = None
        self.empty: Optional[Program] = None
        self.helpers = Helpers()

    def fail(self, cause: str, frames: Iterable[Tuple[types.FrameType, int]]) -> NoReturn:
        """Reports the user's frames, the innermost first, and ends."""
        shown = [f"at {frame.f_code.co_name} ({frame.f_code.co_filename}:{line})"
                 for frame, line in frames if is_users(frame, line)]
        answer(ANSWERS, "failed", {"reason": cause[:2000], "frames": shown[:50]})
        os._exit(1)

    def on_signal(self, _: int, frame: Any) -> None:
        import traceback
        self.fail("it was told to end", traceback.walk_stack(frame))

    def serve(self) -> None:
        for descriptor in REQUESTS, ANSWERS:
            os.set_inheritable(descriptor, False)
        signal.signal(signal.SIGTERM, self.on_signal)
        # A process that the snippet forks is not the worker, and must not answer for it.
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))
        greet(ANSWERS)
        try:
            for line in os.fdopen(REQUESTS):
                word, *arguments = line.rstrip("\n").split(" ", 2)
                answer(ANSWERS, word, getattr(self, word)(*arguments))
        except BaseException as error:
            import traceback
            cause = "".join(traceback.format_exception_only(type(error), error)).strip()
            self.fail(cause, reversed(list(traceback.walk_tb(error.__traceback__))))
        # A thread that the snippet left running would keep an ordinary exit waiting.
        atexit._run_exitfuncs()
        os._exit(0)

    def init(self) -> None:
        self.program = Program(self.request)
        self.program.start()
        self.helpers = Helpers()

    def call(self) -> None:
        self.program.renew()
        self.program.call()

    def time(self, operation: str, calls: str) -> Dict[str, Any]:
        program = self.program
        if operation == "empty":
            program = self.empty = self.empty or program.emptied()
        nanos, nanos_in_all = program.time(int(calls))
        return {"nanos": nanos, "nanos_in_all": nanos_in_all}

    def state(self) -> Any:
        return self.helpers.state()

    def renew(self) -> None:
        self.program.renew()

    # Only a worker that is not timed gets the other requests, so only it imports what they need.

    def keep(self) -> Dict[str, Any]:
        from bakeoff_values import lazy_kind
        self.result, nanos = self.program.call()
        return {"lazy": lazy_kind(self.result), "nanos": nanos}

    def write(self, most_values: str, file: str) -> Dict[str, Any]:
        import bakeoff_values as values
        try:
            text = values.Writer(int(most_values)).text(self.result)
        except Exception as problem:
            return {"problem": str(problem)}
        with open(file, "w") as out:
            out.write(text)
        return {}

    def look(self, most_parts: str, file: str) -> None:
        from bakeoff_inputs import Inputs
        self.inputs = self.inputs or Inputs(self.program.namespace, int(most_parts))
        with open(file, "w", encoding="utf-8", errors="replace") as out:
            for part, summary, name in self.inputs.look():
                print(part, *summary, " ".join(name[:200].split()), file=out)

    def disturb(self, number: str) -> None:
        self.inputs.disturb(int(number))

    def watch(self) -> Dict[str, Any]:
        from bakeoff_pending import Watch
        return {"pending": Watch(self.program).pending()}

    def loaded(self) -> Dict[str, Any]:
        from bakeoff_modules import loaded_files
        return {"files": loaded_files()}


def is_users(frame: types.FrameType, line: Optional[int]) -> bool:
    file = frame.f_code.co_filename
    return ((line or 0) < WRAPPER_LINE and not file.startswith((OWN_FOLDER, "<frozen"))
            and f"{os.sep}asyncio{os.sep}" not in file)


def read_code(name: str) -> Dict[str, Any]:
    with open(name, encoding="utf-8") as file:
        code: Dict[str, Any] = json.load(file)
    return code


def main(code_file: str = "") -> None:
    if sys.hexversion < 0x030800F0:
        sys.exit("this Python is too old; it must be 3.8 or later")
    if code_file:
        os.environ[REQUEST_VARIABLE] = code_file
        restore_stack_limit()
        Server(read_code(code_file)).serve()
    # A worker without a snippet of its own is only asked to "compile".
    greet(sys.stdout.fileno())
    for line in sys.stdin.buffer:
        word, code = line.decode().split(" ", 1)
        answer(sys.stdout.fileno(), word, check(json.loads(code)))


if __name__ == "__main__":
    main(*sys.argv[1:])
elif __name__ == "__mp_main__":
    init_for_child(read_code(os.environ[REQUEST_VARIABLE]))
