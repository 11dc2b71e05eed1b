"""Bakeoff's worker for Python snippets. FunctionWorker.java describes what it is asked."""

import _thread
import atexit
import json
import os
import signal
import sys
import time
import types
from typing import Any, Dict, Iterable, List, NoReturn, Optional, Tuple

from bakeoff_snippet import WRAPPER_LINE, Program, init_for_child

OWN_FOLDER = os.path.dirname(os.path.abspath(__file__))
REQUESTS, ANSWERS = 3, 4
REQUEST_VARIABLE = "BAKEOFF_SNIPPET"
STACK_VARIABLE = "BAKEOFF_STACK_BYTES"


def check(request: Dict[str, Any]) -> Dict[str, Any]:
    mistake = None
    try:
        Program(request)
    except SyntaxError as error:
        mistake = {"part": error.filename or request["code"]["name"], "line": error.lineno or 1,
                   "column": error.offset or 1, "message": error.msg}
    version = f"{sys.implementation.name} {sys.version.split()[0]}"
    return {"status": "ok", "version": version, "executable": sys.executable, "mistake": mistake}


class Server:
    def __init__(self, mark: str, request: Dict[str, Any]) -> None:
        self.mark = mark
        self.request = request
        self.result: Any = None
        self.inputs: Any = None
        self.empty: Optional[Program] = None
        self.started = self.helpers_at_start = 0.0

    def answer(self, *words: Any) -> None:
        os.write(ANSWERS, f"\n{self.mark} {' '.join(map(str, words))}\n".encode())

    def fail(self, cause: str, frames: Iterable[Tuple[types.FrameType, int]]) -> NoReturn:
        """Reports the user's frames, the innermost first, and ends."""
        shown = [f"at {frame.f_code.co_name} ({frame.f_code.co_filename}:{line})"
                 for frame, line in frames if is_users(frame, line)]
        self.answer("failed", json.dumps({"cause": cause[:2000], "frames": shown[:50]}))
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
        self.answer("started", os.getpid(), int(sys.implementation.name != "cpython"))
        try:
            program = Program(self.request)
            program.start()
            self.started, self.helpers_at_start = time.thread_time(), helpers_seconds()
            self.answer("ready")
            for line in os.fdopen(REQUESTS):
                if line == "end\n":
                    break
                self.obey(program, *line.rstrip("\n").split(" ", 2))
        except BaseException as error:
            import traceback
            cause = "".join(traceback.format_exception_only(type(error), error)).strip()
            self.fail(cause, reversed(list(traceback.walk_tb(error.__traceback__))))
        # A thread that the snippet left running would keep an ordinary exit waiting.
        atexit._run_exitfuncs()
        os._exit(0)

    def obey(self, program: Program, verb: str, count: str = "0", file: str = "") -> None:
        if verb == "time":
            self.answer("timed", *program.time(int(count)))
        elif verb == "empty":
            self.empty = self.empty or program.emptied()
            self.answer("timed", *self.empty.time(int(count)))
        elif verb == "call":
            program.renew()
            program.call()
            self.answer("called")
        elif verb == "state":
            helped = helpers_seconds() - self.helpers_at_start
            self.answer("state", 0, int(helped > 0.02 * (time.thread_time() - self.started)))
        elif verb == "renew":
            program.renew()
            self.answer("renewed")
        else:
            self.check(program, verb, int(count), file)

    def check(self, program: Program, verb: str, number: int, file: str) -> None:
        """Obeys the requests that only a worker that is not timed gets."""
        if verb == "keep":
            from bakeoff_values import lazy_kind
            self.result, nanos = program.call()
            self.answer("kept", json.dumps({"lazy": lazy_kind(self.result), "nanos": nanos}))
        elif verb == "write":
            self.answer("written", json.dumps({"problem": self.write(number, file)}))
        elif verb == "look":
            from bakeoff_inputs import Inputs
            self.inputs = self.inputs or Inputs(program.namespace, number)
            with open(file, "w", encoding="utf-8", errors="replace") as out:
                for part, summary, name in self.inputs.look():
                    print(part, *summary, " ".join(name[:200].split()), file=out)
            self.answer("looked")
        elif verb == "disturb":
            self.inputs.disturb(number)
            self.answer("disturbed")
        elif verb == "watch":
            from bakeoff_pending import Watch
            self.answer("watched", Watch(program).pending() or "")
        else:
            from bakeoff_modules import loaded_files
            self.answer("loaded", json.dumps({"files": loaded_files()}))

    def write(self, most_values: int, file: str) -> Optional[str]:
        import bakeoff_values as values
        try:
            text = values.Writer(most_values).text(self.result)
        except Exception as problem:
            return str(problem)
        with open(file, "w") as out:
            out.write(text)
        return None


def helpers_seconds() -> float:
    """The CPU time of every thread but this one."""
    return time.process_time() - time.thread_time()


def restore_stack_limit() -> None:
    """Undoes the limit that placed the libraries. With it each thread would map a huge stack."""
    usual = int(os.environ.pop(STACK_VARIABLE, 0))
    if usual:
        import resource
        now, most = resource.getrlimit(resource.RLIMIT_STACK)
        if now > usual:
            resource.setrlimit(resource.RLIMIT_STACK, (usual, most))
            _thread.stack_size(usual)


def is_users(frame: types.FrameType, line: Optional[int]) -> bool:
    file = frame.f_code.co_filename
    return ((line or 0) < WRAPPER_LINE and not file.startswith((OWN_FOLDER, "<frozen"))
            and f"{os.sep}asyncio{os.sep}" not in file)


def read_requests(name: str) -> List[Dict[str, Any]]:
    with open(name, encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def main(*arguments: str) -> None:
    if sys.hexversion < 0x030800F0:
        sys.exit("this Python is too old; it must be 3.8 or later")
    requests = read_requests(arguments[-1])
    if len(arguments) > 1:
        os.environ[REQUEST_VARIABLE] = arguments[-1]
        restore_stack_limit()
        Server(arguments[0], requests[0]).serve()
    for request in requests:
        with open(request["reply"], "w") as reply:
            json.dump(check(request), reply)


if __name__ == "__main__":
    main(*sys.argv[1:])
elif __name__ == "__mp_main__":
    init_for_child(read_requests(os.environ[REQUEST_VARIABLE])[0])
