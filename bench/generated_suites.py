"""Suites of benchmarks for Go and for pytest, as git repositories with changes of known size."""

from pathlib import Path

from common import GIT, output

# Every benchmark does its work ten times in a call, so doing it eleven times is 10% slower.
REPEATS = 10

GO_IMPORTS = """package suite

import (
    "encoding/json"
    "sort"
    "strconv"
    "strings"
)

var count int
var kept any
"""
GO_WORK = {
    "Hash": "h := 1; for _, c := range text[:SIZE*4] { h = h*31 + int(c) }; count += h",
    "Sort": """var s [SIZE]int; for j := range s { s[j] = j * 7919 % 1009 }
        sort.Ints(s[:]); count += s[3]""",
    "Map": "m := map[int]int{}; for j := 0; j < SIZE; j++ { m[j*17] = j }; kept = m",
    "Format": """var w strings.Builder
        for j := 0; j < SIZE; j++ { w.WriteString(strconv.Itoa(j * 977)) }; kept = w.String()""",
    "Parse": """var v any
        json.Unmarshal([]byte("["+strings.Repeat(`{"a":[1,true]},`, SIZE/10)+"0]"), &v)
        kept = v""",
}
GO_TEXT = 'var text = []byte(strings.Repeat("some text ", 1000))\n'
GO_MOVE = """//go:noinline
func unusual(n int) string { return strconv.Quote(strings.ToUpper(strconv.Itoa(n * n))) }
func init() { if count > 0 { kept = unusual(count) } }
"""

PYTHON_WORK = {
    "Hash": "h = 1\n        for c in TEXT[:SIZE]: h = (h * 31 + c) % 65521",
    "Sort": "sorted([j * 7919 % 1009 for j in range(SIZE)])",
    "Map": "{j * 17: [j] for j in range(SIZE)}",
    "Format": "''.join(f'{j * 977:,}' for j in range(SIZE))",
    "Parse": """json.loads('[' + '{"a":[1,true]},' * (SIZE // 2) + '0]')""",
}
PYTHON_MOVE = "NAMES = {str(n): n for n in range(777)}\ndef unusual(n): return NAMES[str(n)]\n"


def names(count: int) -> list[str]:
    """Five sorts of work, three of which allocate, in growing sizes."""
    sorts = list(GO_WORK)
    return [f"{sorts[i % 5]}{100 + i // 5 * 10}" for i in range(count)]


def work(table: dict[str, str], name: str) -> str:
    return table[name[:-3]].replace("SIZE", name[-3:])


def go_files(all_names: list[str], moved: bool, slower: str) -> dict[str, str]:
    code = GO_IMPORTS + GO_TEXT + GO_MOVE * moved
    tests = 'package suite\nimport "testing"\n'
    for name in all_names:
        code += (f"//go:noinline\nfunc {name}() {{ for r := 0; r < {REPEATS + (name == slower)}; "
                 f"r++ {{ {work(GO_WORK, name)} }} }}\n")
        tests += (f"func Benchmark{name}(b *testing.B) "
                  f"{{ for i := 0; i < b.N; i++ {{ {name}() }} }}\n")
    return {"go.mod": "module suite\ngo 1.23\n", "suite.go": code, "suite_test.go": tests}


def pytest_files(all_names: list[str], moved: bool, slower: str) -> dict[str, str]:
    code = "import json\n" + PYTHON_MOVE * moved + "TEXT = b'some text ' * 1000\n"
    tests = "import work\n"
    for name in all_names:
        code += (f"def {name}():\n    for _ in range({REPEATS + (name == slower)}):\n"
                 f"        {work(PYTHON_WORK, name)}\n")
        tests += f"def test_{name}(benchmark):\n    benchmark(work.{name})\n"
    return {"work.py": code, "test_work.py": tests}


def repository(harness: str, all_names: list[str]) -> Path:
    """Its tags are "base", "moved", and one for each benchmark, in which that one is slower too."""
    folder = Path(f"{harness}{len(all_names)}").resolve()
    git = [*GIT, "-C", str(folder)]
    output("git", "init", "-q", folder)
    files = go_files if harness == "go" else pytest_files
    for tag in ["base", "moved", *all_names]:
        for name, text in files(all_names, tag != "base", tag).items():
            (folder / name).write_text(text)
        output(*git, "add", ".")
        output(*git, "commit", "-qm", tag)
        output(*git, "tag", tag)
        output(*git, "clone", "-q", "-b", tag, ".", f"{folder}-{tag}")
    return folder
