"""Turns a user's Python code into functions that can be called once, or timed in a loop."""

import __future__
import ast
import gc
import itertools
import os
import sys
import time
import types
from typing import Any, Callable, Dict, Iterator, List, Optional, Set, Tuple

Part = Dict[str, str]

MODULE = "snippet"
INLINE_INIT = "--init"
COROUTINE_FLAG = 0x80
# The wrapper's own lines are numbered from here, which tells its frames from the user's.
WRAPPER_LINE = 1_000_000
ONCE = "def snippet():\n pass"
LOOP = "def snippet(_bakeoff_calls):\n for _bakeoff_call in _bakeoff_calls:\n  pass"


def compiled(source: Any, name: str, flags: int = 0) -> Any:
    flags |= ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    return compile(source, name, "exec", flags, dont_inherit=True)


def parse(part: Part) -> ast.Module:
    text = part["text"]
    if text.lstrip("\r\n")[:1] in (" ", "\t"):
        import textwrap
        text = textwrap.dedent(text)
    tree: ast.Module = compiled(text, part["name"], ast.PyCF_ONLY_AST)
    return tree


def uses(node: ast.AST) -> Iterator[Tuple[str, bool]]:
    """Each use of a name and whether it reads it, in the order in which they are evaluated."""
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        yield node.target.id, True
    if isinstance(node, ast.Name):
        yield node.id, not isinstance(node.ctx, ast.Store)
    early = [getattr(node, "value", None), getattr(node, "iter", None),
             *getattr(node, "generators", [])]
    for child in sorted(ast.iter_child_nodes(node), key=lambda each: each not in early):
        yield from uses(child)


def new_module(request: Dict[str, Any]) -> types.ModuleType:
    """The module of --init. As for a script, an --init-file is its file."""
    module = types.ModuleType(MODULE)
    for part in request["init"]:
        if part["name"] != INLINE_INIT:
            module.__file__ = os.path.abspath(part["name"])
    return module


def install(module: types.ModuleType) -> None:
    sys.modules[MODULE] = module
    sys.path.insert(0, os.getcwd())
    if "__file__" in vars(module):
        sys.path.insert(0, os.path.dirname(os.path.realpath(vars(module)["__file__"])))


def init_for_child(request: Dict[str, Any]) -> None:
    """Runs --init again in a process that multiprocessing spawns, as Python does with a script."""
    module = new_module(request)
    install(module)
    for part in request["init"]:
        tree = parse(part)
        flags = compiled(tree, part["name"]).co_flags & __future__.annotations.compiler_flag
        for statement in tree.body:
            try:
                eval(compiled(ast.Module([statement], []), part["name"], flags), vars(module))
            except Exception:
                # A script guards the statements that start and use its pool, and --init cannot.
                # Here multiprocessing refuses the first, so that the others fail too.
                continue


class Snippet:
    """The timed code. It runs in a function, so that its own variables are as fast as usual."""

    def __init__(self, part: Part) -> None:
        self.name = part["name"]
        tree = parse(part)
        self.statements = tree.body
        self.result: Optional[ast.expr] = None
        last = tree.body[-1] if tree.body else None
        if isinstance(last, (ast.Expr, ast.Return)):
            self.statements, self.result = tree.body[:-1], last.value
        # As a module, it is refused if a "break" or a "return" would leave the timing loop.
        tree.body = self.statements + self.ending(ast.Expr)
        self.is_async = bool(compiled(tree, self.name).co_flags & COROUTINE_FLAG)
        self.shared: Set[str] = set()

    def ending(self, statement: Callable[[ast.expr], ast.stmt]) -> List[ast.stmt]:
        return [ast.copy_location(statement(self.result), self.result)] if self.result else []

    def await_result(self) -> None:
        assert self.result
        self.result = ast.copy_location(ast.Await(self.result), self.result)
        self.is_async = True

    def share_with(self, namespace: Dict[str, Any]) -> None:
        """Lets it update a variable of --init, as in "n += 1". One that it sets first is its own,
        and so as fast under any name."""
        code = self.once(namespace).__code__
        is_read_first: Dict[str, bool] = {}
        for statement in self.statements + self.ending(ast.Expr):
            for name, is_read in uses(statement):
                is_read_first.setdefault(name, is_read)
        self.shared = {name for name in code.co_varnames + code.co_cellvars
                       if name in namespace and is_read_first.get(name)}

    def once(self, namespace: Dict[str, Any]) -> Any:
        return self.function(ONCE, self.ending(ast.Return), namespace)

    def loop(self, namespace: Dict[str, Any]) -> Any:
        return self.function(LOOP, self.ending(ast.Expr), namespace)

    def function(self, wrapper: str, ending: List[ast.stmt], namespace: Dict[str, Any]) -> Any:
        tree = ast.increment_lineno(ast.parse("async " * self.is_async + wrapper), WRAPPER_LINE)
        definition: Any = tree.body[0]
        innermost = definition.body[0] if wrapper == LOOP else definition
        innermost.body = self.statements + ending or innermost.body
        if self.shared:
            definition.body.insert(0, ast.Global(sorted(self.shared)))
        made: Dict[str, Any] = {}
        exec(compiled(ast.fix_missing_locations(tree), self.name), namespace, made)
        return made["snippet"]


class Program:
    """One contender's --init, --each and snippet, in one namespace and on one event loop."""

    def __init__(self, request: Dict[str, Any]) -> None:
        self.init = [compiled(parse(part), part["name"]) for part in request["init"]]
        each = request["each"]
        self.each = compiled(parse(each), each["name"]) if each else None
        self.snippet = Snippet(request["code"])
        self.module = new_module(request)
        self.namespace = vars(self.module)
        self.once = self.snippet.once(self.namespace)
        self.loop: Any = None
        self.events: Any = None

    def event_loop(self) -> Any:
        # Importing asyncio takes longer than a whole trial, so only those who need it pay.
        import asyncio
        self.events = self.events or asyncio.new_event_loop()
        asyncio.set_event_loop(self.events)
        return self.events

    def run(self, code: types.CodeType) -> None:
        waiting = eval(code, self.namespace)
        if waiting is not None:
            self.event_loop().run_until_complete(waiting)

    def start(self) -> None:
        install(self.module)
        for code in self.init:
            self.run(code)
        if "asyncio" in sys.modules:
            self.event_loop()
        gc.collect()

    def renew(self) -> None:
        if self.each:
            self.run(self.each)

    def call(self) -> Tuple[Any, int]:
        """Gives one call's result and nanoseconds. The first shows whether it must be awaited."""
        first = self.loop is None
        if first:
            self.snippet.share_with(self.namespace)
            self.once = self.snippet.once(self.namespace)
        start = time.perf_counter_ns()
        result = self.once()
        if self.snippet.is_async:
            result = self.event_loop().run_until_complete(result)
        must_await = first and hasattr(type(result), "__await__")
        if must_await:
            result = self.event_loop().run_until_complete(result)
        nanos = time.perf_counter_ns() - start
        if must_await:
            self.snippet.await_result()
            self.once = self.snippet.once(self.namespace)
        if first:
            self.loop = self.snippet.loop(self.namespace)
        return result, nanos

    def time(self, calls: int) -> Tuple[int, int]:
        """The nanoseconds in the calls, and those in all, which includes --each."""
        start = time.perf_counter_ns()
        if self.snippet.is_async:
            inside = self.event_loop().run_until_complete(self.time_awaiting(calls))
        elif self.each:
            inside = 0
            once, clock = self.once, time.perf_counter_ns
            for _ in range(calls):
                self.run(self.each)
                before = clock()
                once()
                inside += clock() - before
        else:
            self.loop(itertools.repeat(None, calls))
            inside = time.perf_counter_ns() - start
        return inside, time.perf_counter_ns() - start

    async def time_awaiting(self, calls: int) -> int:
        once, clock = self.once, time.perf_counter_ns
        if not self.each:
            before = clock()
            await self.loop(itertools.repeat(None, calls))
            return clock() - before
        inside = 0
        for _ in range(calls):
            waiting = eval(self.each, self.namespace)
            if waiting is not None:
                await waiting
            before = clock()
            await once()
            inside += clock() - before
        return inside

    def emptied(self) -> "Program":
        """A program that is timed in the same way, and does nothing."""
        nothing = {"name": "nothing", "text": ""}
        empty = Program({"init": [], "each": nothing if self.each else None, "code": nothing})
        empty.call()
        return empty
