"""Samples the stacks of this process.

A timer's signal is the most exact means, but it reaches only the main thread, and a program may
need the timer or be woken by the signal. In those cases a thread takes the samples instead.

Only modules that are built in or already loaded are used, so that the program's own imports cost
what they usually do.
"""

import _signal
import _thread
import atexit
import gc
import os
import posix
import sys
import time

from bakeoff_stacks import Stacks, on_collection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Callable, Dict, Optional, Set, Tuple
    Site = Tuple[int, int]

INTERVAL = int(os.environ.get("BAKEOFF_SAMPLE_MICROS", 500)) / 1e6
# A look this soon after another tells whether the program is still in a call that may be a wait.
SECOND_LOOK = 0.00004
# The timer goes off again after this long if the handler could not run, as in a deep recursion.
RETRY = 0.05
# The sampling thread waits this long before Python makes a running thread give way to it.
SWITCH_INTERVAL = 0.00002
# A thread that stands still for this long is waiting, and not just queueing for a CPU.
LONGEST_QUEUE = 0.03
WRITE_INTERVAL = 0.01


class Calls:
    """These are the real functions, whatever the program or this module later puts in a module."""

    wall, process, thread = time.perf_counter, time.process_time, time.thread_time
    clock, sleep, start_thread = time.clock_gettime, time.sleep, _thread.start_new_thread
    signal, getsignal, setitimer = _signal.signal, _signal.getsignal, _signal.setitimer
    usage: "Any"


def site_of(frame: "FrameType") -> "Site":
    return id(frame.f_code), frame.f_lasti


class Timer:
    """Samples the main thread, in the handler of a timer's signal."""

    def __init__(self, stacks: Stacks) -> None:
        self.stacks = stacks
        self.waits: "Set[Site]" = set()
        self.suspect: "Optional[Site]" = None
        self.has_waited = self.is_looking = False
        self.is_on = True
        Calls.signal(_signal.SIGALRM, self.on_signal)
        # A library in C may not expect its reads and writes to be interrupted.
        _signal.siginterrupt(_signal.SIGALRM, False)
        self.arm(INTERVAL)

    def arm(self, delay: float) -> None:
        """The clocks are read last, so that the handler's own time is in no sample."""
        Calls.setitimer(_signal.ITIMER_REAL, delay, RETRY)
        self.delay, self.usage = delay, Calls.usage()
        self.wall, self.process, self.thread = Calls.wall(), Calls.process(), Calls.thread()

    def on_signal(self, _: int, frame: "Optional[FrameType]") -> None:
        if self.is_on and not self.is_looking and frame:
            self.is_looking, collects = True, gc.isenabled()
            gc.disable()
            try:
                self.look(frame)
            except (RecursionError, MemoryError):
                pass
            finally:
                self.is_looking = False
                if collects:
                    gc.enable()

    def look(self, frame: "FrameType") -> None:
        own, in_all = Calls.thread() - self.thread, Calls.process() - self.process
        idle, usage, site = Calls.wall() - self.wall - own, Calls.usage(), site_of(frame)
        slept = usage.ru_nvcsw > self.usage.ru_nvcsw
        queued = usage.ru_nivcsw > self.usage.ru_nivcsw
        if slept and (site == self.suspect or idle > INTERVAL * 1.5 and not queued):
            self.waits.add(site)
        is_waiting, stack = slept and site in self.waits, self.stacks.of(frame)
        if is_waiting:
            # What it computed before this wait was computed elsewhere, so that is left out. In
            # return, the first sample after a wait counts in full. A long call keeps its excess.
            self.stacks.sample("wait", idle, stack)
            in_all -= min(own, self.delay)
        elif self.has_waited or slept:
            in_all += max(0, self.delay - own)
        if in_all > SECOND_LOOK / 2:
            self.stacks.sample("cpu", in_all, stack)
        self.stacks.write()
        self.has_waited = is_waiting
        self.suspect = site if slept and not is_waiting and not self.suspect else None
        if self.is_on:
            self.arm(SECOND_LOOK if self.suspect else INTERVAL)

    def stop(self) -> None:
        self.is_on = False
        Calls.setitimer(_signal.ITIMER_REAL, 0)
        try:
            Calls.signal(_signal.SIGALRM, _signal.SIG_DFL)
        except ValueError:
            pass  # Only the main thread may do that, and a handler that stays does nothing.


class Watcher:
    """Samples all threads from one of its own, and divides the CPU time among those that run."""

    def __init__(self, stacks: Stacks) -> None:
        self.stacks = stacks
        self.waits: "Set[Site]" = set()
        # For each thread: its CPU clock, where it was, and since when it has stood still.
        self.seen: "Dict[int, Tuple[float, Site, float]]" = {}
        self.main = _thread.get_ident()
        self.charged, self.wall = Calls.process(), Calls.wall()
        self.is_on = True
        sys.setswitchinterval(SWITCH_INTERVAL)
        Calls.start_thread(self.run, ())

    def run(self) -> None:
        # The program's signals must interrupt its own threads.
        _signal.pthread_sigmask(_signal.SIG_BLOCK, _signal.valid_signals())
        written = 0.0
        while self.is_on:
            self.look()
            if self.wall > written + WRITE_INTERVAL:
                self.stacks.write()
                written = self.wall
            Calls.sleep(INTERVAL)

    def look(self) -> None:
        frames = sys._current_frames()
        del frames[_thread.get_ident()]
        now, spent = Calls.wall(), Calls.process() - Calls.thread()
        passed, self.wall = now - self.wall, now
        earlier, self.seen, running = self.seen, {}, []
        for ident, frame in frames.items():
            clock, site = self.clock_of(ident), site_of(frame)
            before, was_at, since = earlier.get(ident, (max(0, clock - INTERVAL), site, now))
            used = clock - before
            self.seen[ident] = clock, site, since if not used and site == was_at else now
            if now - self.seen[ident][2] > LONGEST_QUEUE:
                self.waits.add(site)
            if used > 0 and (site not in self.waits or used > 0.9 * passed):
                running.append((used, frame))
        owed, main = spent - self.charged, frames.get(self.main)
        if not running and main:
            self.stacks.sample("wait", passed, self.stacks.of(main))
            # Time that no sample finds in any thread of Python's was spent by a library's threads.
            running = [(owed, main)] * (owed > LONGEST_QUEUE)
        in_all = sum(used for used, _ in running)
        for used, frame in running:
            self.stacks.sample("cpu", max(0, owed) * used / in_all, self.stacks.of(frame))
            self.charged = spent

    def clock_of(self, ident: int) -> float:
        """pthread_getcpuclockid would crash on a thread that has just ended, so Linux is asked."""
        thread = getattr(sys.modules.get("threading"), "_active", {}).get(ident)
        native = getattr(thread, "_native_id", None) or (ident == self.main and os.getpid())
        try:
            return Calls.clock(~native << 3 | 6) if native else 0
        except OSError:
            return 0

    def stop(self) -> None:
        self.is_on = False


class Sampler:
    """Keeps one means of sampling going, through all that a program may do to its process."""

    def __init__(self) -> None:
        self.stacks = Stacks()
        self.means: "Any" = None
        self.may_signal = (Calls.getsignal(_signal.SIGALRM) == _signal.SIG_DFL
                           and not any(_signal.getitimer(_signal.ITIMER_REAL)))

    def resume(self) -> None:
        alone = self.may_signal and not _thread._count()
        self.means = (Timer if alone else Watcher)(self.stacks)

    def stop(self) -> None:
        if self.means:
            self.means.stop()
            self.means = None
            self.stacks.write()

    def use_thread(self) -> None:
        if isinstance(self.means, Timer):
            self.means.stop()
            self.means = Watcher(self.stacks)

    def threading(self, call: "Callable[[], Any]", *_: object) -> "Any":
        self.use_thread()
        return call()

    def timing(self, call: "Callable[[], Any]", *_: object) -> "Any":
        self.may_signal = False
        return self.threading(call)

    def signalling(self, call: "Callable[[], Any]", number: object = None, *_: object) -> "Any":
        return self.timing(call) if number == _signal.SIGALRM else call()

    def asking(self, call: "Callable[[], Any]", *_: object) -> "Any":
        handler = call()
        is_ours = getattr(handler, "__func__", None) is Timer.on_signal
        return _signal.SIG_DFL if is_ours else handler

    def leaving(self, call: "Callable[[], Any]", *_: object) -> "Any":
        """A timer outlives exec, and its signal would kill the new program."""
        self.stop()
        try:
            return call()
        finally:
            self.resume()

    def forking(self, call: "Callable[[], Any]") -> "Any":
        """A hook for all forks would also start the timer in a child that is about to exec."""
        parent = os.getpid()
        result = call()
        if os.getpid() != parent and self.means:
            self.stacks = Stacks()
            self.stacks.add("fork")
            self.resume()
        return result


class ShutDown:
    """Is freed after the program's modules, and charges the time that freeing those took."""

    def __init__(self, stacks: Stacks) -> None:
        self.path, self.start = stacks.path, Calls.process()
        self.calls = Calls.process, time.time_ns, os.open, os.write, os.O_WRONLY | os.O_APPEND

    def __del__(self, failure: type = OSError) -> None:
        clock, now, open_file, write, flags = self.calls
        try:
            line = f"cpu\t{now()}\t{(clock() - self.start) * 1e9:.0f}\tshut-down\n"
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
    is_loaded = "resource" in sys.modules
    import resource
    if not is_loaded:
        del sys.modules["resource"]
    usage, whose = resource.getrusage, getattr(resource, "RUSAGE_THREAD", resource.RUSAGE_SELF)
    Calls.usage = lambda: usage(whose)

    sampler = Sampler()
    # After an exec, the process's clock holds time that has been sampled already.
    if not os.path.exists(sampler.stacks.path):
        sampler.stacks.sample("cpu", start_up_seconds, "start-up")
        sampler.stacks.write()
    # A .pth file may have imported modules that keep these functions under names of their own.
    signals = _signal, sys.modules.get("signal")
    intercept(signals, "alarm setitimer getitimer pause set_wakeup_fd", sampler.timing)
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
    sampler.resume()
