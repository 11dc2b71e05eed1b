"""Finds work that a call starts and does not wait for."""

import sys
import threading
import time
import types
from typing import Any, Callable, List, Optional, Set, Tuple

from bakeoff_snippet import Program

# A thread that has handed its result over is given this long to end.
GRACE_SECONDS = 0.0003
# A pool's thread outlives one call, and a busy machine delays some. Neither happens every time.
CALLS = 10

# The module and the class of a handle on work, and whether that work is unfinished.
Handle = Tuple[str, str, Callable[[Any], bool]]
FUTURES: List[Handle] = [
    ("concurrent.futures._base", "Future", lambda future: not future.done()),
    ("multiprocessing.pool", "ApplyResult", lambda result: not result.ready()),
]
PROCESSES: List[Handle] = [
    ("subprocess", "Popen", lambda process: process.poll() is None),
    ("multiprocessing.process", "BaseProcess",
     lambda process: process in sys.modules["multiprocessing"].active_children()),
]


class Made:
    """Notes the objects of some classes as they are made."""

    def __init__(self, handles: List[Handle]) -> None:
        self.objects: List[Tuple[Any, Callable[[Any], bool]]] = []
        for module, name, is_unfinished in handles:
            if module in sys.modules:
                self.note(getattr(sys.modules[module], name), is_unfinished)

    def note(self, kind: Any, is_unfinished: Callable[[Any], bool]) -> None:
        original, caller = kind.__init__, threading.get_ident()

        def noting(made: Any, *arguments: Any, **keywords: Any) -> None:
            original(made, *arguments, **keywords)
            if threading.get_ident() == caller:
                self.objects.append((made, is_unfinished))

        kind.__init__ = noting

    def any_unfinished(self) -> bool:
        return any(is_unfinished(made) for made, is_unfinished in self.objects)


def own_threads() -> Set[threading.Thread]:
    """An executor's threads are meant to stay, and its futures show what they have left to do."""
    of_executors = getattr(sys.modules.get("concurrent.futures.thread"), "_threads_queues", ())
    return {thread for thread in threading.enumerate() if thread not in of_executors}


def tasks(events: Any) -> Set[Any]:
    """Neither a cancelled task nor one that closes a generator has work of the snippet's to do."""
    return {task for task in (sys.modules["asyncio"].all_tasks(events) if events else ())
            if isinstance(task.get_coro(), types.CoroutineType)
            and not getattr(task, "cancelling", int)()}


def callbacks(events: Any) -> int:
    return sum(not handle.cancelled() for handle in getattr(events, "_scheduled", ()))


class Watch:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.futures = Made(FUTURES)
        self.processes = Made(PROCESSES)

    def pending(self) -> Optional[str]:
        """What calls leave unfinished. The first call, which may start a pool, must be over."""
        left = None
        for _ in range(CALLS):
            self.futures.objects.clear()
            self.processes.objects.clear()
            self.program.renew()
            threads = own_threads()
            left = self.left_on_loop()
            if left or self.futures.any_unfinished():
                return left or "a future"
            time.sleep(GRACE_SECONDS)
            if self.processes.any_unfinished():
                left = "a process"
            elif own_threads() - threads:
                left = "a thread"
            else:
                return None
        return left

    def left_on_loop(self) -> Optional[str]:
        """Makes one call, and looks before the event loop can take another turn."""
        events = self.program.events
        earlier, timers = tasks(events), callbacks(events)

        def left(own_task: Any = None) -> Optional[str]:
            if tasks(events) - earlier - {own_task}:
                return "a task"
            return "a timer" if callbacks(events) > timers else None

        async def awaiting() -> Optional[str]:
            await self.program.once()
            return left(sys.modules["asyncio"].current_task())

        if self.program.snippet.is_async:
            found: Optional[str] = events.run_until_complete(awaiting())
            return found
        self.program.once()
        return left()
