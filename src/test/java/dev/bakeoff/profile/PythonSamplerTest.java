package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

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
