"""One program in five languages. Each of its functions spins for a given number of steps."""

from collections.abc import Callable
from pathlib import Path

from common import output

# The functions' shares of the work, in hundredths.
WEIGHTS = [22, 15, 12, 10, 8, 7, 6, 5, 4, 3, 2, 2, 1, 1, 1, 1]
PASSES = 10
# With so many steps for each hundredth, a command takes one or two tenths of a second.
STEPS = {"native": 30_000, "python": 1_200, "node": 40_000, "java": 60_000, "go": 100}


def name(function: int) -> str:
    return f"part{function:02}"


def each(steps: list[int], code: Callable[[str, int, int], str]) -> str:
    """Every function has a constant of its own, so that no compiler merges two of them."""
    return "".join(code(name(i), count, 3 + 2 * i) + "\n" for i, count in enumerate(steps))


def native(steps: list[int]) -> dict[str, str]:
    return {"prog.c": each(steps, lambda f, n, c: (
        f"__attribute__((noipa)) unsigned {f}(unsigned x) "
        f"{{ for (int i = 0; i < {n}; i++) x = (x * 1021 + {c}) ^ (x >> 7); return x; }}"))
        + f"int main(int x, char **words) {{ for (int i = 0; i < {PASSES}; i++) {{\n"
        + each(steps, lambda f, n, c: f"x = {f}(x);") + "} return x == 1; }\n"}


def python(steps: list[int]) -> dict[str, str]:
    return {"prog.py": "from itertools import repeat\n" + each(steps, lambda f, n, c: (
        f"def {f}(x):\n    for _ in repeat(None, {n}): x = x * 0.5 * 0.5 * 0.5 + {c}.0\n"
        "    return x"))
        + f"x = 1.0\nfor _ in range({PASSES}):\n" + each(steps, lambda f, n, c: f"    x = {f}(x)")}


def node(steps: list[int]) -> dict[str, str]:
    return {"prog.js": each(steps, lambda f, n, c: (
        f"function {f}(x) {{ for (let i = 0; i < {n}; i++) "
        f"x = (Math.imul(x, 1021) + {c}) ^ (x >>> 7); return x; }}"))
        + f"let x = 1; for (let i = 0; i < {PASSES}; i++) {{\n"
        + each(steps, lambda f, n, c: f"x = {f}(x);") + "}\nconsole.log(x);\n"}


def java(steps: list[int]) -> dict[str, str]:
    return {"Prog.java": "class Prog {\n" + each(steps, lambda f, n, c: (
        f"static int {f}(int x) {{ for (int i = 0; i < {n}; i++) "
        f"x = (x * 1021 + {c}) ^ (x >>> 7); return x; }}"))
        + "public static void main(String[] words) { int x = 1;\n"
        + f"for (int i = 0; i < {PASSES}; i++) {{\n"
        + each(steps, lambda f, n, c: f"x = {f}(x);") + "} System.out.println(x); } }\n"}


def go(steps: list[int]) -> dict[str, str]:
    code = "package prog\n" + each(steps, lambda f, n, c: (
        f"//go:noinline\nfunc {f}(x uint32) uint32 {{\n"
        f"for i := 0; i < {n}; i++ {{ x = (x*1021 + {c}) ^ (x >> 7) }}\nreturn x }}"))
    test = ('package prog\nimport "testing"\nvar x uint32 = 1\n'
            "func BenchmarkAll(b *testing.B) { for i := 0; i < b.N; i++ {\n"
            + each(steps, lambda f, n, c: f"x = {f}(x)") + "} }\n")
    return {"go.mod": "module prog\ngo 1.23\n", "prog.go": code, "prog_test.go": test}


def write(runtime: str, folder: Path, guilty: int, added: float) -> None:
    """The guilty function gets this share of all the steps on top of its own."""
    steps = [round(STEPS[runtime] * (weight + 100 * added * (i == guilty)))
             for i, weight in enumerate(WEIGHTS)]
    sources = {"native": native, "python": python, "node": node, "java": java, "go": go}
    folder.mkdir(exist_ok=True)
    for file, text in sources[runtime](steps).items():
        (folder / file).write_text(text)
    if runtime == "native":
        output("cc", "-O2", "-g", "-o", folder / "prog", folder / "prog.c")
    if runtime == "java":
        output("javac", folder / "Prog.java")
