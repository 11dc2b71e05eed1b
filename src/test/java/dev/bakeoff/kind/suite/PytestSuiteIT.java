package dev.bakeoff.kind.suite;

import static dev.bakeoff.kind.suite.Benchmarks.byName;
import static dev.bakeoff.testing.Programs.PYTHON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.io.Resources;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PytestSuiteIT extends Cli {
  private static final String SUITE = "suite pytest -z 10ms --summary - ";
  private static final String QUICK = "def test_%s(benchmark):\n    benchmark(int)\n";

  @BeforeEach
  void needPytest() throws Exception {
    Programs.requirePython("pytest");
    environment.put("VIRTUAL_ENV", "");
    environment.put("CONDA_PREFIX", "");
  }

  private static void assertProblem(JsonNode result, String status, String reason) {
    assertThat(each(result, "status")).containsExactly(status);
    assertThat(result.at("/contenders/0").toString()).contains(reason);
  }

  @Test
  void runsAnAwkwardSuiteAsItIsAndLeavesNothingBehind() throws Exception {
    write("t.py", Resources.text(getClass(), "/pytest/awkward.py"));
    write("broken.py", "import no_such_module");
    write("optional.py", "import pytest\npytest.importorskip('no_such_benchmark')");
    write(
        "pytest.ini",
        """
        [pytest]
        python_files = *.py
        required_plugins = pytest-benchmark
        addopts = -x --strict-markers --benchmark-skip --benchmark-autosave --junitxml=out.xml
        """);
    write(
        "conftest.py",
        """
        import pytest
        made = []
        @pytest.fixture(scope="session")
        def once():
            made.append(1)
            assert made == [1]
            with open("sessions", "a", buffering=1) as log:
                print("up", file=log)
                yield
                print("down", file=log)
        @pytest.fixture
        def benchmark(benchmark):
            benchmark.extra_info["wrapped"] = True
            return benchmark
        def pytest_configure(config):
            assert config.pluginmanager.hasplugin("benchmark")
        def pytest_benchmark_update_json(config, output_json):
            pass
        """);

    Result result = bakeoff(SUITE + "-r 2 --timeout 5s --python " + PYTHON).expect(1);

    Map<String, JsonNode> cases = byName(result);
    assertThat(cases).hasSize(19);
    for (String name :
        new String[] {
          "test_id[t.py]",
          "test_id[<object object>]",
          "test_id[<object object>]#2",
          "test_id[a b/c '\\xe9' .*]",
          "test_id[a]",
          "test_frozen",
          "TestPedantic::test_input_runs_out"
        }) {
      assertThat(mean(cases.get("t.py::" + name), 0, "call_time")).isPositive();
    }
    assertThat(mean(cases.get("t.py::TestPedantic::test_setup"), 0, "call_time")).isLessThan(0.002);
    assertThat(mean(cases.get("t.py::test_mark"), 0, "call_time")).isCloseTo(0.25, within(0.05));
    assertProblem(cases.get("t.py::test_assertion"), "failed", "assert 2 == 3");
    assertProblem(cases.get("t.py::test_crash"), "failed", "code 7");
    assertProblem(cases.get("t.py::test_hang"), "failed", "at test_hang (t.py:");
    assertProblem(cases.get("t.py::test_stdin"), "failed", "reading from stdin");
    assertProblem(cases.get("broken.py"), "failed", "No module named 'no_such_module'");
    assertProblem(cases.get("broken.py"), "failed", "at broken.py:1\\n(in ");
    assertProblem(cases.get("t.py::test_skip"), "unsupported", "skipped: needs a GPU");
    assertProblem(cases.get("t.py::test_xfail"), "unsupported", "a known bug");
    assertProblem(cases.get("t.py::test_unused"), "unsupported", "without timing anything");
    assertProblem(cases.get("t.py::test_only_marked"), "unsupported", "use the fixture");
    assertProblem(cases.get("optional.py"), "unsupported", "no_such_benchmark");
    assertThat(lines("sessions")).endsWith("up", "down");
    assertThat(dir.toFile().list())
        .containsExactlyInAnyOrder(
            "t.py", "broken.py", "optional.py", "pytest.ini", "conftest.py", "sessions");
  }

  @Test
  void eachRevisionImportsItsOwnCodeThroughTheProjectsEditableInstall() throws Exception {
    String test =
        """
        import pytest, work
        @pytest.mark.parametrize("path", [work.__file__])
        def test_work(benchmark, path):
            benchmark(work.run)
        """;
    write(".gitignore", ".venv\n");
    write("src/work.py", "def run(): return sum(range(100))\n");
    write("tests/test_it.py", test + QUICK.formatted("gone"));
    shell(
            PYTHON
                + " -m venv --without-pip --system-site-packages .venv"
                + " && echo $PWD/src >$(echo .venv/lib/*/site-packages)/work.pth"
                + " && git init -q -b main && git add . && git -c user.name=a -c user.email=a@b"
                + " commit -qm a")
        .expect(0);
    write("src/work.py", "def run(): return sum(range(10000))\n");
    write("tests/test_it.py", test + QUICK.formatted("new"));

    Result result = bakeoff(SUITE + "tests -r 6 --git-rev main,. --fail-if-worse 100%").expect(3);

    Map<String, JsonNode> cases = byName(result);
    JsonNode work = cases.get("tests/test_it.py::test_work[src/work.py]");
    assertThat(mean(work, 1, "call_time")).isGreaterThan(10 * mean(work, 0, "call_time"));
    assertThat(cases.get("tests/test_it.py::test_new").toString()).contains("is new");
    assertThat(cases.get("tests/test_it.py::test_gone").toString()).contains("is gone");
  }

  @Test
  void targetsAndWordsChooseTheBenchmarksOrAreRefused() throws Exception {
    write("test_it.py", QUICK.formatted("a") + QUICK.formatted("ab") + QUICK.formatted("c"));
    String suite = SUITE + "-r 1 --python " + PYTHON;

    assertThat(byName(bakeoff(suite + " test_it.py::test_a test_it.py::test_c").expect(0)))
        .containsOnlyKeys("test_it.py::test_a", "test_it.py::test_c");
    assertThat(byName(bakeoff(suite + " -- -k ab").expect(0)))
        .containsOnlyKeys("test_it.py::test_ab");
    bakeoff(suite + " test_it.py test_it.py::test_z").expectRefusal("test_z has no benchmark");
    bakeoff(suite + " missing").expectRefusal("no benchmark");
    bakeoff(suite + " -- --benchmark-json=x").expectRefusal("cannot be given --benchmark-json");
    shell(PYTHON + " -m venv --without-pip venv").expect(0);
    bakeoff(SUITE).expectRefusal("venv/bin/python -m pip install");
  }
}
