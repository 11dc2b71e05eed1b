"""Does what a timer's signal could upset, and fails if it is upset."""

import asyncio
import os
import signal
import subprocess
import sys
import time


def compute(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass


def alarm():
    assert signal.getsignal(signal.SIGALRM) == signal.SIG_DFL
    rung = []
    signal.signal(signal.SIGALRM, lambda *_: rung.append(time.monotonic()))
    start = time.monotonic()
    assert signal.setitimer(signal.ITIMER_REAL, 0.05) == (0, 0)
    while not rung:
        time.sleep(0.01)
    compute(0.05)
    assert len(rung) == 1 and rung[0] >= start + 0.05


def children():
    subprocess.run(["sleep", "0.1"], preexec_fn=os.getpid, check=True)
    compute(0.05)
    os.execvp("sleep", ["sleep", "0.1"])


def loop():
    async def blocking():
        told = asyncio.Event()
        asyncio.get_running_loop().add_signal_handler(signal.SIGUSR1, told.set)
        compute(0.25)
        os.kill(os.getpid(), signal.SIGUSR1)
        await asyncio.wait_for(told.wait(), 20)

    asyncio.run(blocking())


def descriptors():
    os.closerange(3, 100)
    reader, writer = os.pipe()
    compute(0.05)
    os.close(writer)
    assert os.read(reader, 1) == b""
    os._exit(0)


def early(leaves):
    if leaves:
        return 1
    return 2


def traced():
    lines = []

    def trace(frame, event, _):
        if frame.f_code.co_name == "early":
            lines.append(frame.f_lineno - frame.f_code.co_firstlineno)
            return trace

    compute(0.1)
    sys.settrace(trace)
    early(True)
    sys.settrace(None)
    assert lines == [0, 1, 2, 2], lines


assert sys.modules["sitecustomize"].WHOSE == "the user's"
globals()[sys.argv[1]]()
