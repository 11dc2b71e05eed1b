"""Samples the stacks of this process.

A timer's signal is the most exact means, but it reaches only the main thread, and a program may
need the timer or be woken by the signal. In those cases a thread takes the samples instead.

No module is left loaded that would make the program's own imports much cheaper than usual.
"""

import _signal
import _thread
import atexit
import gc
import os
import posix
import sys

from bakeoff_means import Timer, Watcher, set_handler
from bakeoff_stacks import Calls, Stacks, on_collection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Tuple


class Waker:
    """A handler of the program's, which first does the work of signal.set_wakeup_fd."""

    descriptor = -1

    def __init__(self, handler: "Any") -> None:
        self.handler = handler

    def __call__(self, number: int, frame: object) -> None:
        try:
            Calls.write(self.descriptor, bytes([number]))
        except OSError:
            pass
        self.handler(number, frame)


def programs_own(handler: "Any") -> "Any":
    """The handler as the program would see it without the sampler."""
    if getattr(handler, "__func__", None) is Timer.on_signal:
        return _signal.SIG_DFL
    return handler.handler if isinstance(handler, Waker) else handler


class Sampler:
    """Keeps one means of sampling going, through all that a program may do to its process."""

    def __init__(self) -> None:
        self.stacks = Stacks()
        self.means: "Any" = None
        self.may_signal = (_signal.getsignal(_signal.SIGALRM) == _signal.SIG_DFL
                           and not any(_signal.getitimer(_signal.ITIMER_REAL)))

    def resume(self, is_alone: bool) -> None:
        self.pid = os.getpid()
        self.means = (Timer if self.may_signal and is_alone else Watcher)(self.stacks)

    def stop(self) -> None:
        if self.means:
            self.means.stop()
            self.means = None
            if self.pid == os.getpid():
                self.stacks.write()

    def use_thread(self) -> None:
        if self.pid != os.getpid():
            # This is a hook in a new child, whose sampling has yet to begin.
            self.may_signal = False
        elif isinstance(self.means, Timer):
            self.means.stop()
            self.means = Watcher(self.stacks)

    def threading(self, call: "Callable[[], Any]", *_: object) -> "Any":
        self.use_thread()
        return call()

    def timing(self, call: "Callable[[], Any]", *_: object) -> "Any":
        self.may_signal = False
        return self.threading(call)

    def waking(self, call: "Callable[[], Any]", descriptor: int, *_: object) -> "Any":
        """Python would write each of the timer's signals to this descriptor, and wake its reader.

        The loop of asyncio lets handlers run while it waits, so for it `Waker` can do the writing.
        """
        earlier = Waker.descriptor
        if sys._getframe(2).f_globals.get("__name__") == "asyncio.unix_events":
            Waker.descriptor = descriptor
            return earlier
        Waker.descriptor = -1
        return max(earlier, call() if descriptor == -1 else self.timing(call))

    def signalling(self, call: "Callable[[], Any]", number: int, handler: "Any") -> "Any":
        if number == _signal.SIGALRM:
            self.may_signal = False
            self.use_thread()
        if Waker.descriptor >= 0 and callable(handler):
            return programs_own(set_handler(number, Waker(handler)))
        return programs_own(call())

    def asking(self, call: "Callable[[], Any]", *_: object) -> "Any":
        return programs_own(call())

    def leaving(self, call: "Callable[[], Any]", *_: object) -> "Any":
        """A timer outlives exec, and its signal would kill the new program."""
        means = self.means
        self.stop()
        try:
            return call()
        finally:
            if means:
                self.resume(isinstance(means, Timer))

    def forking(self, call: "Callable[[], Any]") -> "Any":
        """A hook for all forks would also start the timer in a child that is about to exec."""
        result = call()
        if self.pid != os.getpid() and self.means:
            self.stacks = Stacks()
            self.stacks.add("fork")
            self.resume(is_alone=True)
        return result


class ShutDown:
    """Is freed after the program's modules, and charges the time that freeing those took."""

    def __init__(self, stacks: Stacks) -> None:
        self.path, self.start = stacks.path, Calls.process()
        self.calls = Calls.process, Calls.now, os.open, os.write, os.O_WRONLY | os.O_APPEND

    def __del__(self, failure: type = OSError) -> None:
        clock, now, open_file, write, flags = self.calls
        try:
            line = f"cpu\t{now()}\t{(clock() - self.start) * 1e9:.0f}\tshut-down\t\n"
            write(open_file(self.path, flags), line.encode())
        except failure:  # type: ignore[misc]
            pass


def intercept(modules: "Tuple[Any, ...]", names: str, around: "Callable[..., Any]") -> None:
    def replacement(real: "Any") -> "Any":
        def intercepted(*given: object, **named: object) -> object:
            return around(lambda: real(*given, **named), *given)

        intercepted.__name__, intercepted.__doc__ = real.__name__, real.__doc__
        return intercepted

    for module in modules:
        for name in names.split():
            if hasattr(module, name):
                setattr(module, name, replacement(getattr(module, name)))


def start(start_up_seconds: float) -> None:
    sampler = Sampler()
    # After an exec, the process's clock holds time that has been sampled already.
    if not os.path.exists(sampler.stacks.path):
        sampler.stacks.sample("cpu", start_up_seconds, "start-up")
        sampler.stacks.write()
    # A .pth file may have imported modules that keep these functions under names of their own.
    signals = _signal, sys.modules.get("signal")
    intercept(signals, "alarm setitimer getitimer pause", sampler.timing)
    intercept(signals, "set_wakeup_fd", sampler.waking)
    intercept((_signal,), "signal", sampler.signalling)
    intercept((_signal,), "getsignal", sampler.asking)
    intercept((_thread,), "start_new_thread start_joinable_thread", sampler.threading)
    intercept((sys.modules.get("threading"),), "_start_new_thread _start_joinable_thread",
              sampler.threading)
    intercept((os, posix), "execv execve _exit", sampler.leaving)
    intercept((os, posix), "fork forkpty", sampler.forking)

    def at_exit() -> None:
        sampler.stop()
        setattr(sys, "_bakeoff_shut_down", ShutDown(sampler.stacks))

    atexit.register(at_exit)
    gc.callbacks.append(on_collection)
    sampler.resume(is_alone=not _thread._count())
