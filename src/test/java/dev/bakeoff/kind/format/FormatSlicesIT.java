package dev.bakeoff.kind.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.Result;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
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
  private static final String SLICES = ",\"slices\":true";

  @BeforeEach
  void writeData() throws IOException {
    write("d.json", "[1]");
  }

  /**
   * The flag for a worker that takes 2 ms to encode and 4 ms to decode in slices, and 1 s in whole
   * trials. It adds {@code offer} to its replies, and runs {@code inSlice} before each answer.
   */
  private String worker(String name, String offer, String inSlice) throws IOException {
    write(
        name + ".sh",
        """
        request=$1
        field() { sed 's/.*"'$1'":"\\([^"]*\\)".*/\\1/' "$request"; }
        task=$(field task) name=$(field codec) reply=$(field reply)
        echo $task >>$name.tasks
        if [ $task = slices ]; then
          echo $PYTHONHASHSEED >>$name.seeds
          echo '@bakeoff ready encode decode'
          while read word operation nanoseconds && [ $word = time ]; do
            echo $name >>turns
            %s
            [ $operation = encode ] && count=4 || count=2
            printf 'noise\\n@bakeoff timed %%s 8000000\\n' $count
          done
        fi
        echo '{"status":"ok","size":1,"encode_time":1,"decode_time":1%s}' >"$reply"
        """
            .formatted(inSlice, offer));
    return " --codecs " + name + " --worker '" + name + "=sh " + name + ".sh'";
  }

  @Test
  void workersTakeTurnsAndTheirSlicesAreAddedUp() throws Exception {
    JsonNode result =
        bakeoff(FORMATS + "-r 4" + worker("a", SLICES, "") + worker("b", SLICES, ""))
            .expect(0)
            .first();
    assertThat(result.get("order").asText()).isEqualTo("slices");
    assertThat(mean(result, 0, "encode_time")).isCloseTo(0.002, withinPercentage(1e-6));
    assertThat(mean(result, 1, "decode_time")).isCloseTo(0.004, withinPercentage(1e-6));
    assertThat(String.join("", lines("turns"))).matches("(ab|ba){32}");
    assertThat(lines("a.tasks")).filteredOn("decode"::equals).hasSize(3);
    assertThat(lines("a.seeds")).doesNotHaveDuplicates().isEqualTo(lines("b.seeds"));
  }

  @Test
  void aWorkerThatDiesHangsOrTalksNonsenseFailsAlone() throws Exception {
    JsonNode result =
        bakeoff(
                FORMATS
                    + "-r 1 --timeout 2s"
                    + worker("good", SLICES, "")
                    + worker("dies", SLICES, "echo oops; exit 7")
                    + worker("hangs", SLICES, "sleep 60")
                    + worker("babbles", SLICES, "echo @bakeoff timed 0 1")
                    + worker("quits", SLICES, "break"))
            .expect(1)
            .first();
    assertThat(each(result, "status"))
        .containsExactly("ok", "failed", "failed", "failed", "failed");
    assertThat(String.join("\n", each(result, "reason")))
        .containsSubsequence("exit code 7", "oops", "timed out", "malformed", "its last slice");
  }

  @Test
  void aWorkerThatCannotSliceMakesTheCaseUseWholeTrials() throws Exception {
    String flags = FORMATS + "-r 1" + worker("a", SLICES, "") + worker("old", "", "");
    Result usual = bakeoff(flags).expect(0);
    assertThat(usual.err()).containsIgnoringWhitespaces("the worker of old does not serve slices");
    assertThat(usual.first().get("order").asText()).isEqualTo("rounds");
    assertThat(caveats(usual.first())).doesNotContain("not_sliced");
    assertThat(caveats(bakeoff(flags + " --order slices").first())).contains("not_sliced");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rounds", "blocks"})
  void anotherOrderCanBeAskedFor(String order) throws Exception {
    JsonNode result =
        bakeoff(FORMATS + "-r 2 --order " + order + worker("a", SLICES, "")).expect(0).first();
    assertThat(result.get("order").asText()).isEqualTo(order);
    assertThat(mean(result, 0, "decode_time")).isEqualTo(1.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"INT", "KILL"})
  void noWorkerOutlivesBakeoff(String signal) throws Exception {
    String hang = "sleep 60 & echo $! >>pids; echo $$ >>pids; touch hung; wait";
    Running run =
        start(FORMATS + worker("a", SLICES, "echo $$ >>pids") + worker("b", SLICES, hang));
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
            if any("nanoseconds" in frame.f_locals for frame, _ in traceback.walk_stack(None)):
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
    bakeoff(
            FORMATS
                + "-r 1 "
                + worker("a", SLICES, "nproc >>cpus")
                + " "
                + worker("b", SLICES, ":"))
        .expect(0);
    assertThat(lines("cpus")).containsOnly("1");
  }
}
