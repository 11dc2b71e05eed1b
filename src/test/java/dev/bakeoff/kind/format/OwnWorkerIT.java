package dev.bakeoff.kind.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ShellWorker;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workers as the readers of docs/worker-protocol.md write them, and as they once did. */
class OwnWorkerIT extends Cli {
  private static final String FORMATS = "formats d.json -r 1 --warmup-time 30ms --summary - ";

  @BeforeEach
  void writeData() throws IOException {
    write("d.json", "{\"rows\":[{\"a\":1,\"b\":\"é\"},{\"a\":2,\"b\":\"y\"}]}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--each-record", "--batch 1"})
  void theManualsExampleIsSlicedAndAgreesWithBakeoffsOwnWorker(String messages) throws Exception {
    Programs.requirePython("pickle");
    write(
        "pickle_worker.py",
        Pattern.compile("(?s)```python\n(.*?)```")
            .matcher(Files.readString(ROOT.resolve("docs/worker-protocol.md")))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1));
    JsonNode result =
        bakeoff(
                FORMATS + messages + " --codecs python:pickle,mine,mine+gzip --python",
                Programs.PYTHON,
                "--worker",
                "mine=" + Programs.PYTHON + " pickle_worker.py")
            .expect(0)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "ok", "unsupported");
    assertThat(result.get("order").asText()).isEqualTo("slices");
    assertThat(mean(result, 1, "size")).isEqualTo(mean(result, 0, "size"));
    assertThat(mean(result, 1, "round_trip_time")).isPositive();
  }

  @Test
  void emitSaysWhyAWorkerThatDoesNotSaveHasNoFile() throws Exception {
    write("w.sh", ShellWorker.script(""));
    assertThat(
            bakeoff("formats d.json --sizes-only --emit out --codecs w --worker 'w=sh w.sh'")
                .expect(0)
                .err())
        .contains("--emit writes no w.bin");
  }

  @Test
  void aWorkerThatMakesOneCallWhateverIsAskedFailsInsteadOfWinning() throws Exception {
    write("once.sh", ShellWorker.script(ShellWorker.answering("time", "time {\"nanos\":3000000}")));
    write("all.sh", ShellWorker.script(""));
    JsonNode result =
        bakeoff(FORMATS + "--codecs all,once --worker 'all=sh all.sh' --worker 'once=sh once.sh'")
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("ok", "failed");
    assertThat(each(result, "reason").get(1)).contains("make all the N calls");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "set -e; reply=$(sed 's/.*\"reply\":\"\\([^\"]*\\).*/\\1/' \"$1\"); echo {} >\"$reply\"",
        // Without an argument, this would wait for its standard input.
        "cat $1; exit 0",
        "echo '@bakeoff ready encode decode'; read line"
      })
  void aWorkerOfTheFirstProtocolFailsAtOnceAndIsToldWhy(String script) throws Exception {
    write("old.sh", script);
    JsonNode result = bakeoff(FORMATS + "--codecs old --worker 'old=sh old.sh'").expect(1).first();
    assertThat(each(result, "status")).containsExactly("failed");
    assertThat(each(result, "reason").get(0).lines().findFirst().orElseThrow())
        .contains("written for protocol 1", "docs/worker-protocol.md");
    assertThat(result.at("/contenders/0/metrics")).isEmpty();
  }
}
