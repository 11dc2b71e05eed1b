package dev.bakeoff.kind.format;

import static dev.bakeoff.testing.ShellWorker.answering;
import static dev.bakeoff.testing.ShellWorker.on;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.Result;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ShellWorker;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Formats in slices, mostly with scripted workers whose figures are known. */
@Tag("alone")
class FormatSlicesIT extends Cli {
  private static final String FORMATS = "formats d.json --warmup-time 90ms --summary - ";

  @BeforeEach
  void writeData() throws IOException {
    write("d.json", "[1]");
  }

  /** The flag for a {@link ShellWorker} that runs {@code first} on each request. */
  private String worker(String name, String first) throws IOException {
    write(name + ".sh", "name=" + name + "\n" + ShellWorker.script(first));
    return " --codecs " + name + " --worker '" + name + "=sh " + name + ".sh'";
  }

  /** Runs the code in each of a trial's slices, which come after the last request for "state". */
  private static String inSlice(String code) {
    return on("state", "warm=yes") + on("time", "if [ $warm ]; then " + code + "; fi");
  }

  @Test
  void workersTakeTurnsAndTheirSlicesAreAddedUp() throws Exception {
    String notes =
        "echo $request >>$name.requests\n"
            + on("parts", "echo $PYTHONHASHSEED >>$name.seeds")
            + on("save", "printf x >\"$(field encoded)\"; say save; continue")
            + inSlice("echo $name >>turns; echo noise");
    JsonNode result =
        bakeoff(FORMATS + "-r 4" + worker("a", notes) + worker("b", notes)).expect(0).first();
    assertThat(result.get("order").asText()).isEqualTo("slices");
    assertThat(mean(result, 0, "encode_time")).isCloseTo(0.002, withinPercentage(1e-6));
    assertThat(mean(result, 1, "decode_time")).isCloseTo(0.004, withinPercentage(1e-6));
    assertThat(String.join("", lines("turns"))).matches("(ab|ba){32}");
    assertThat(lines("a.requests")).filteredOn("restore"::equals).hasSize(3);
    assertThat(lines("a.seeds")).doesNotHaveDuplicates().isEqualTo(lines("b.seeds"));
  }

  @Test
  void aWorkerThatDiesHangsOrTalksNonsenseFailsAlone() throws Exception {
    JsonNode result =
        bakeoff(
                FORMATS
                    + "-r 1 --timeout 2s"
                    + worker("good", "")
                    + worker("dies", inSlice("echo oops; exit 7"))
                    + worker("hangs", inSlice("sleep 60"))
                    + worker("babbles", inSlice("say timed 0 1"))
                    + worker("quits", inSlice("break")))
            .expect(1)
            .first();
    assertThat(each(result, "status"))
        .containsExactly("ok", "failed", "failed", "failed", "failed");
    assertThat(String.join("\n", each(result, "reason")))
        .containsSubsequence("exit code 7", "oops", "timed out", "malformed", "exit code 0");
  }

  @Test
  void aLongOperationMakesTheCaseUseWholeTrials() throws Exception {
    String flags =
        FORMATS
            + "-r 1"
            + worker("a", "")
            + worker("slow", answering("time", "time {\"nanos\":1000000000}"));
    Result usual = bakeoff(flags).expect(0);
    assertThat(usual.err()).containsIgnoringWhitespaces("one operation of slow takes 1 s");
    assertThat(usual.first().get("order").asText()).isEqualTo("rounds");
    assertThat(caveats(usual.first())).doesNotContain("not_sliced");
    assertThat(caveats(bakeoff(flags + " --order slices").first())).contains("not_sliced");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rounds", "blocks"})
  void anotherOrderCanBeAskedFor(String order) throws Exception {
    JsonNode result =
        bakeoff(FORMATS + "-r 2 --order " + order + worker("a", "")).expect(0).first();
    assertThat(result.get("order").asText()).isEqualTo(order);
    assertThat(mean(result, 0, "decode_time")).isCloseTo(0.004, withinPercentage(1e-6));
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  void noWorkerOutlivesBakeoff(String signal) throws Exception {
    String hang = "sleep 60 & echo $! >>pids; echo $$ >>pids; touch hung; wait";
    Running run =
        start(FORMATS + worker("a", inSlice("echo $$ >>pids")) + worker("b", inSlice(hang)));
    await("a slice", () -> dir.resolve("hung").toFile().exists());
    run.signal(signal);
    await("the workers' end", () -> alive("pids").isEmpty());
    assertThat(lines("pids")).isNotEmpty();
  }

  @Test
  void realWorkersSliceAndAreCheckedAfterwards() throws Exception {
    Programs.requirePython("json");
    write(
        "tires.py",
        """
        import json, traceback
        dumps, sliced = json.dumps, []
        def loads(text):
            print("noise", end="", flush=True)
            if any(frame.f_locals.get("calls", "1") != "1" for frame, _ in traceback.walk_stack(None)):
                sliced.append(True)
            return [] if sliced else json.loads(text)
        """);
    JsonNode result =
        bakeoff(
                FORMATS + "-r 1 --codecs jackson,python:json,python:tires --python",
                Programs.PYTHON)
            .expect(1)
            .first();
    assertThat(result.get("order").asText()).isEqualTo("slices");
    assertThat(each(result, "status")).isEqualTo(List.of("ok", "ok", "wrong"));
  }

  @Test
  void aWorkerWithOneThreadIsKeptOnOneCpu() throws Exception {
    bakeoff(FORMATS + "-r 1" + worker("a", inSlice("nproc >>cpus")) + worker("b", "")).expect(0);
    assertThat(lines("cpus")).containsOnly("1");
  }
}
