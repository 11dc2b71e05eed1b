"""What Bakeoff's workers for Python share. Protocol.java describes their lines."""

import _thread
import json
import os
import sys
import time
from typing import Any, Dict, Optional

STACK_VARIABLE = "BAKEOFF_STACK_BYTES"


def answer(descriptor: int, word: str, fields: Optional[Dict[str, Any]] = None) -> None:
    """It is one write, and starts a new line, so that what the user prints cannot get into it."""
    os.write(descriptor, f"\n@bakeoff {word} {json.dumps(fields or {})}\n".encode())


def greet(descriptor: int) -> None:
    answer(descriptor, "start", {"pid": os.getpid(), "jit": sys.implementation.name != "cpython"})


class Helpers:
    """Watches whether other threads do some of this one's work from now on."""

    def __init__(self) -> None:
        self.own, self.all = time.thread_time(), time.process_time()

    def state(self) -> Dict[str, Any]:
        own = time.thread_time() - self.own
        return {"compiler_nanos": 0, "helpers": time.process_time() - self.all - own > 0.02 * own}


def restore_stack_limit() -> None:
    """Undoes the limit that placed the libraries. With it each thread would map a huge stack."""
    usual = int(os.environ.pop(STACK_VARIABLE, 0))
    if usual:
        import resource
        now, most = resource.getrlimit(resource.RLIMIT_STACK)
        if now > usual:
            resource.setrlimit(resource.RLIMIT_STACK, (usual, most))
            _thread.stack_size(usual)
