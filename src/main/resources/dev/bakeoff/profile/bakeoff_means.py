"""The two means of taking samples: a timer's signal, and a thread.

A sample does not show whether a call into C is computing or waiting. So each means learns what
happens at each site, that is, at each instruction.
"""

import _signal
import _thread
import gc
import os
import sys

from bakeoff_returns import Returns
from bakeoff_stacks import Calls, Stacks, borrowed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Dict, List, Optional, Tuple

INTERVAL = int(os.environ.get("BAKEOFF_SAMPLE_MICROS", 500)) / 1e6
# The handler needs this long to return to the program.
SHORTEST_DELAY = 0.00001
# No program can finish a wait, and then be back where it was, in this time.
NO_TIME = 0.00006
# The timer goes off again after this long if the handler could not run, as in a deep recursion.
# Python may also overlook a signal, and whatever next checks for one would get all the time since.
RETRY = 0.002
# The sampling thread waits this long before Python makes a running thread give way to it.
SWITCH_INTERVAL = 0.00002
# A thread that wants the interpreter's lock then wakes more often than this.
LONGEST_DOZE = 0.00012
WRITE_INTERVAL = 0.01

RESOURCE, MATH = borrowed("resource"), borrowed("math")
THIS_THREAD = getattr(RESOURCE, "RUSAGE_THREAD", RESOURCE.RUSAGE_SELF)
RETURNS = Returns()
# These are the real functions, which bakeoff_sampler.py replaces in their modules.
set_handler, set_timer, start_thread = _signal.signal, _signal.setitimer, _thread.start_new_thread


def random_delay() -> float:
    """With exponential delays every moment is as likely to be sampled, whatever came before it."""
    chance = (hash((Calls.now(),)) % 1009 + 0.5) / 1009
    return float(max(SHORTEST_DELAY, -INTERVAL * MATH.log(chance)))


def site_of(frame: "FrameType") -> str:
    return f"{id(frame.f_code)}:{frame.f_lasti}"


class Timer:
    """Samples the main thread, in the handler of a timer's signal."""

    def __init__(self, stacks: Stacks) -> None:
        self.stacks = stacks
        self.site = ""
        self.is_on = self.is_busy = True
        set_handler(_signal.SIGALRM, self.on_signal)
        # A library in C may not expect its reads and writes to be interrupted.
        _signal.siginterrupt(_signal.SIGALRM, False)
        self.arm(random_delay())
        self.is_busy = False

    def arm(self, delay: float) -> None:
        """The clocks are read here, so that the handler's own time is in no sample."""
        self.delay, self.usage = delay, RESOURCE.getrusage(THIS_THREAD)
        self.wall, self.process, self.thread = Calls.wall(), Calls.process(), Calls.thread()
        if self.is_on:
            set_timer(_signal.ITIMER_REAL, delay, RETRY)

    def on_signal(self, _: int, frame: "Optional[FrameType]") -> None:
        if self.is_busy or not frame:
            if self.is_on:
                set_timer(_signal.ITIMER_REAL, max(self.delay, NO_TIME), RETRY)
            return
        self.is_busy, collects = True, gc.isenabled()
        try:
            # The program's garbage must be collected in its own time.
            gc.disable()
            self.arm(self.look(frame))
        except RecursionError:
            # An older Python raises this only once, and aborts if the program then goes deeper.
            if sys.hexversion < 0x030A0000:
                raise
        finally:
            if collects:
                gc.enable()
            self.is_busy = False

    def look(self, frame: "FrameType") -> float:
        """Takes a sample, and says when the next is due."""
        in_all, own = Calls.process() - self.process, Calls.thread() - self.thread
        late, usage = Calls.wall() - self.wall - self.delay, RESOURCE.getrusage(THIS_THREAD)
        slept = usage.ru_nvcsw > self.usage.ru_nvcsw
        queued = usage.ru_nivcsw > self.usage.ru_nivcsw
        site, stack = site_of(frame), self.stacks.of(frame)
        # A long call into C holds the sample up, and a library's threads may work for it.
        overtime = max(0, own - self.delay)
        beyond = overtime + max(0, in_all - own)
        is_due = slept or self.delay - own < NO_TIME
        if slept:
            if (site == self.site and self.delay < NO_TIME
                    or late - overtime > INTERVAL and not queued):
                self.stacks.add_wait(site)
            self.stacks.sample("cpu", INTERVAL, stack, site)
            if site in self.stacks.waits and late > overtime:
                self.stacks.sample("wait", late - overtime, stack)
        elif is_due:
            beyond += INTERVAL
        if beyond > NO_TIME:
            self.stacks.sample("cpu", beyond, stack)
        self.site = site
        self.stacks.write()
        RETURNS.search_if_due(self.stacks)
        # The time in which it queued for a CPU is made up for.
        return random_delay() if is_due else self.delay - own

    def stop(self) -> None:
        self.is_on, self.is_busy = False, True
        set_timer(_signal.ITIMER_REAL, 0)
        try:
            set_handler(_signal.SIGALRM, _signal.SIG_DFL)
        except ValueError:
            pass  # Only the main thread may do that, and a handler that stays does nothing.


def clock_of(thread: int) -> float:
    """pthread_getcpuclockid would crash on a thread that has just ended, so Linux is asked."""
    try:
        return Calls.clock(~thread << 3 | 6)
    except OSError:
        return 0


class Watcher:
    """Samples all threads from one of its own, and divides the CPU time among those that run."""

    def __init__(self, stacks: Stacks) -> None:
        self.stacks = stacks
        self.main = _thread.get_ident()
        self.clocks = {os.getpid(): clock_of(os.getpid())}
        self.wall, self.charged = Calls.wall(), Calls.process()
        # The part of the time not yet charged that Python's own threads have used.
        self.pythons = 0.0
        self.latest = os.getpid()
        # Positive for a site at which threads are often seen while the interpreter's lock is free.
        self.unlocked: "Dict[str, int]" = {}
        self.is_on = True
        sys.setswitchinterval(SWITCH_INTERVAL)
        start_thread(self.run, ())

    def run(self) -> None:
        # The program's signals must interrupt its own threads.
        _signal.pthread_sigmask(_signal.SIG_BLOCK, _signal.valid_signals())
        written = 0.0
        while self.is_on:
            delay, slept = random_delay(), RESOURCE.getrusage(THIS_THREAD).ru_nvcsw
            due = Calls.wall() + delay
            Calls.sleep(delay)
            self.look(Calls.wall() - due, RESOURCE.getrusage(THIS_THREAD).ru_nvcsw - slept - 1)
            RETURNS.search_if_due(self.stacks)
            if self.wall > written + WRITE_INTERVAL:
                self.stacks.write()
                written = self.wall

    def frames(self) -> "Dict[int, FrameType]":
        """By the system's ids of their threads."""
        known = getattr(sys.modules.get("threading"), "_active", {})
        frames = {getattr(known.get(ident), "_native_id", None) or
                  (os.getpid() if ident == self.main else 0): frame
                  for ident, frame in sys._current_frames().items()}
        frames.pop(0, None)
        return frames

    def look(self, late: float, dozes: int) -> None:
        """This thread came `late`, and meanwhile went to sleep `dozes` times for want of the lock.

        A thread that queued for a CPU tends to get it when the program makes a system call, so its
        samples would blame those calls. It takes none then.
        """
        frames, now = self.frames(), Calls.wall()
        passed, self.wall = now - self.wall, now
        earlier, self.clocks = self.clocks, {thread: clock_of(thread) for thread in frames}
        is_prompt = late < LONGEST_DOZE * (dozes + 1)
        running = []
        for thread, frame in frames.items():
            used, site = self.clocks[thread] - earlier.get(thread, 0), site_of(frame)
            if used > 0:
                self.pythons += used
                self.latest = thread
                self.unlocked[site] = self.unlocked.get(site, 0) + (-1 if dozes > 0 else 3)
                # In a call that frees the lock, a thread may well be waiting or queueing.
                if is_prompt and (used > 0.9 * passed or dozes > 0 and self.unlocked[site] < 0):
                    running.append((used, frame))
        latest = frames.get(self.latest) or frames.get(os.getpid())
        if latest and not running and dozes <= 0:
            self.stacks.sample("wait", passed, self.stacks.of(latest))
        self.charge(running, latest)

    def charge(self, running: "List[Tuple[float, FrameType]]",
               latest: "Optional[FrameType]") -> None:
        """If no thread is running, the time is left for the next sample that finds one."""
        spent = Calls.process() - Calls.thread()
        owed = max(0, spent - self.charged)
        if latest and not running and owed > WRITE_INTERVAL + 2 * self.pythons:
            # A library's own threads are at work, presumably for the thread that ran last.
            running = [(owed, latest)]
        in_all = sum(used for used, _ in running)
        for used, frame in running:
            self.stacks.sample("cpu", owed * used / in_all, self.stacks.of(frame))
            self.charged, self.pythons = spent, 0

    def stop(self) -> None:
        self.is_on = False
