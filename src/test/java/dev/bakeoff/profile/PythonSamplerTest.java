package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PythonSamplerTest {
  private static final String FUNCTIONS =
      """
      function|0|own|1|<module>|/my project/a.py
      function|1|own|4|Café.<lambda>|/my project/a.py
      function|2|library|9|_find_and_load|<frozen importlib._bootstrap>
      function|3|own|60|Server.init|/tmp/bakeoff-1/2-workers/bakeoff_worker.py
      function|4|own|90|Program.time|/tmp/bakeoff-1/2-workers/bakeoff_snippet.py
      function|5|own|80|Program.run|/tmp/bakeoff-1/2-workers/bakeoff_snippet.py
      function|6|own|1000001|snippet|the snippet
      function|7|library|3|Sampler.forking|/tmp/bakeoff-3/bakeoff_sampler/bakeoff_sampler.py
      function|8|own|1|<module>|/tmp/bakeoff-1/4-revision/bakeoff_imports/sitecustomize.py
      """;

  private static List<String> stacks(String lines) {
    return PythonSampler.parse(1, (FUNCTIONS + lines).replace('|', '\t')).stream()
        .map(sample -> String.join(" > ", sample.stack().stream().map(Frame::name).toList()))
        .toList();
  }

  @Test
  void aSiteThatProvesToBeAWaitMakesItsEarlierSamplesWaits() {
    assertThat(stacks("cpu|1|5|1 0|7:2\ncpu|2|5|1 0|7:8\nwaits|7:2\ncpu|3|5|collector 0|\n"))
        .containsExactly(
            "<module> > Café.<lambda> > (waiting)",
            "<module> > Café.<lambda>",
            "<module> > (garbage collector)");
  }

  @Test
  void importingIsOneFrameAndTheSamplerIsNone() {
    assertThat(stacks("cpu|1|5|7 0 2 2 2 0|\n")).containsExactly("<module> > (import) > <module>");
  }

  @Test
  void aRevisionsHookIsNoFunctionAndCompilingTheScriptIsStartUp() {
    assertThat(stacks("cpu|1|5|8 2|\ncpu|2|5||\n"))
        .containsExactly("(import)", Frame.START_UP.name());
  }

  @ParameterizedTest
  @CsvSource({
    "python3 -S a.py -I, python3 -S START a.py -I",
    "/my/python3.12 -IB -X utf8 -Werror a.py, /my/python3.12 -I -B -X utf8 -W error START a.py",
    "python -Sc code -E, python -S START -c code -E",
    "python3 -E -mjson.tool a, python3 -E START -m json.tool a",
    "python3 -u a.py -S,",
    "python3 -m a -S,",
    "python3 -XImporttime a.py,",
    "python3 -S,",
    "python3 -S - a,",
    "python3 -S --version,",
    "python2 -S a.py,",
    "grep python3 -I a.py,"
  })
  void onlyAPythonThatIgnoresTheEnvironmentIsStartedAnotherWay(String line, String changed) {
    assertThat(PythonCommand.through(Path.of("START"), List.of(line.split(" ", -1))))
        .containsExactly((changed == null ? line : changed).split(" ", -1));
  }

  @Test
  void aWorkerCountsOnlyInItsTimedCalls() {
    assertThat(stacks("cpu|1|5|1 6 4|\ncpu|2|5|1 3|\ncpu|3|5|1 5 4|\ncpu|4|5|4|\nwait|5|5|3|\n"))
        .containsExactly("(snippet) > Café.<lambda>", "", "", "(the call itself)");
  }

  @Test
  void aPoolThatAWorkerForkedBeforeItsCallsCounts() {
    assertThat(stacks("fork\ncpu|1|5|1 0 5 3|\n")).containsExactly("<module> > Café.<lambda>");
  }

  @Test
  void numbersBeginAgainAfterAnExecAndHalfALineIsIgnored() {
    assertThat(stacks("cpu|1|5|0|\nfunction|0|own|1|other|/b.py\ncpu|2|5|0|\ncpu|3|"))
        .containsExactly("<module>", "other");
  }

  @Test
  void anInterpreterSeenOnlyFromOutsideGetsAdvice() {
    Profile sorted = new Profile(Map.of(List.of(Frame.library("sort", "")), 1.0));
    List<Frame> interpreter = List.of(Frame.library("_PyEval_EvalFrameDefault", "python3"));
    assertThat(PythonSampler.missed(sorted.plus(interpreter, 0.1))).isEmpty();
    assertThat(PythonSampler.missed(sorted.plus(interpreter, 1))).get().asString().contains("-I");
  }
}
