"""Makes the project's functions notice a sample before they return.

From 3.10 on, Python notices a signal only where a function begins, a loop jumps back or a call
into C ends. All the time of `return item in long_list` would therefore be its caller's. So each
return is led through a jump that goes nowhere, at which Python looks for signals.
"""

import builtins
import gc
import sys

from bakeoff_stacks import OPCODES, Calls, Stacks, is_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any, Dict

RETURNS = OPCODES["RETURN_VALUE"], OPCODES.get("RETURN_CONST")
# The search for new functions takes at most one part of the time to this many of the program's.
LEAST_PATIENCE = 3


def idle_jump(place: int) -> bytes:
    """A jump from this place, counted in instructions, to the next instruction."""
    if sys.version_info < (3, 11):
        high, low = divmod(place + 2, 256)
        return bytes((OPCODES["EXTENDED_ARG"], high, OPCODES["JUMP_ABSOLUTE"], low))
    cache = bytes(2 if sys.version_info >= (3, 13) else 0)
    return bytes((OPCODES["JUMP_BACKWARD"], 0)) + cache


def line_entry(size: int, step: int) -> bytes:
    """Says in a table of lines that `size` more bytes of code lie `step` lines further on."""
    if sys.version_info < (3, 11):
        strides, rest = divmod(abs(step), 127)
        sign = -1 if step < 0 else 1
        return bytes((0, sign * 127 % 256)) * strides + bytes((size, sign * rest % 256))
    entry, number = [0xE8 + size // 2 - 1], abs(step) * 2 + (step < 0)
    while number >= 64:
        entry.append(64 + number % 64)
        number //= 64
    return bytes(entry + [number])


def with_jumps(code: "Any") -> "Dict[str, bytes]":
    """The jumps are put at the end so that nothing moves. A return too far from there has none."""
    body, lines = bytearray(code.co_code), code.co_linetable
    # A return must keep its line, which tracebacks, debuggers and coverage tools see.
    spans = [(start, line) for start, _, line in code.co_lines() if line is not None]
    last_line = spans[-1][1] if spans else 0
    for at in range(len(body) - 2, 0, -2):
        distance = (len(body) - at) // 2 - 1
        if distance > 255 or len(body) > 0xFFFF:
            break
        if body[at] in RETURNS and body[at - 2] != OPCODES["EXTENDED_ARG"]:
            ending = idle_jump(len(body) // 2) + body[at:at + 2]
            body[at:at + 2] = OPCODES["JUMP_FORWARD"], distance
            body += ending
            line = next((line for start, line in reversed(spans) if start <= at), last_line)
            lines += line_entry(len(ending), line - last_line)
            last_line = line
    return {"co_code": bytes(body), "co_linetable": lines}


class Returns:
    def __init__(self) -> None:
        # By the address of the code, which the first of the pair keeps from being reused.
        self.versions: "Dict[int, tuple[CodeType, CodeType]]" = {}
        self.searched = self.cost = 0.0
        self.patience = LEAST_PATIENCE

    def search_if_due(self, stacks: Stacks) -> None:
        """Looks for functions that were made meanwhile, and ever more rarely if there are none."""
        while stacks.new_code:
            if id(stacks.new_code.pop()) not in self.versions:
                self.patience = LEAST_PATIENCE
        if (sys.hexversion < 0x030A0000
                or Calls.process() - self.searched < self.cost * self.patience):
            return
        start, known = Calls.thread(), len(self.versions)
        # Every function refers to the built-in names.
        for each in gc.get_referrers(vars(builtins)):
            if type(each) is type(is_own) and is_own(each.__code__.co_filename):
                version = self.version_of(each.__code__)
                if version is not each.__code__:
                    each.__code__ = version
        self.patience = LEAST_PATIENCE if len(self.versions) > known else self.patience * 2
        self.searched, self.cost = Calls.process(), Calls.thread() - start

    def version_of(self, code: "Any") -> "CodeType":
        if id(code) not in self.versions:
            inner = tuple(self.version_of(each) if type(each) is type(code) else each
                          for each in code.co_consts)
            version = code.replace(co_consts=inner, **with_jumps(code))
            self.versions[id(code)] = self.versions[id(version)] = code, version
        return self.versions[id(code)][1]
