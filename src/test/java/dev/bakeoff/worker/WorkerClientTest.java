package dev.bakeoff.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Workers here are lines of shell, in which {@code $reply} is the first request's reply file. */
class WorkerClientTest {
  private record Parcel(String inputFile, @Nullable String note) implements TaskRequest {
    @Override
    public List<Path> scratchInputs() {
      return List.of(Path.of(inputFile));
    }
  }

  private record Weight(double size) {}

  private static final Task<Parcel, Weight> WEIGH = new Task<>("weigh", Parcel.class, Weight.class);
  private static final String FIND_REPLY =
      "reply=$(sed -n '1s/.*\"reply\":\"\\([^\"]*\\)\".*/\\1/p' \"$1\"); ";

  private final RunContext context = new RunContext(new Interruption(), notice -> {}, false);
  private final WorkerClient client = new WorkerClient(context);
  @TempDir Path dir;

  @AfterEach
  void close() {
    context.close();
  }

  private WorkerCommand shell(String script) {
    return new WorkerCommand(List.of("sh", "-c", FIND_REPLY + script, "sh"), dir, null);
  }

  private Parcel parcel(@Nullable String note) {
    return new Parcel(dir.toString(), note);
  }

  private TaskReply<Weight> replying(String json, String then) throws IOException {
    Files.writeString(dir.resolve("answer"), json);
    return client.ask(shell("cp answer \"$reply\"; " + then), WEIGH, parcel(null));
  }

  @Test
  void aRequestIsOneFlatObjectThatKeepsItsNulls() throws IOException {
    TaskReply<Weight> reply = replying("{\"status\":\"ok\",\"size\":3}", "cp \"$1\" request");
    assertThat(reply.get()).isEqualTo(new Weight(3));
    assertThat(Json.parse(Files.readString(dir.resolve("request"))).members())
        .extracting(Node::key)
        .containsExactly("protocol", "reply", "task", "input_file", "note");
  }

  @Test
  void keysThatDoNotApplyAreIgnored() throws IOException {
    assertThat(replying("{\"status\":\"ok\",\"size\":3,\"reason\":{},\"more\":[1]}", "").ok())
        .isTrue();
    assertThat(replying("{\"status\":\"failed\",\"reason\":\"no\",\"stop_study\":0}", "").outcome())
        .isEqualTo(Outcome.failed("no"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                             | not JSON: it is empty
          {"status":"ok"                 | the JSON is cut short
          null                           | must be an object
          []                             | must be an object
          {}                             | "status" is missing
          {"status":"fine"}              | 'fine' is not one of
          {"status":"wrong"}             | "reason" is missing
          {"status":"ok"}                | "size" is missing
          {"status":"ok","size":"3"}     | "size" must be a number
          {"status":"ok","size":1e999}   | "size" must be a number
          """)
  void aMalformedReplyFailsAndSaysWhy(String json, String why) throws IOException {
    Outcome outcome = replying(json, "").outcome();
    assertThat(outcome.status()).isEqualTo(Status.FAILED);
    assertThat(outcome.reason()).startsWith("the worker's reply is malformed: ").contains(why);
  }

  @Test
  void aBadExitIsReportedBeforeAMissingFigure() throws IOException {
    assertThat(replying("{\"status\":\"ok\"}", "echo oops; exit 7").outcome().reason())
        .isEqualTo("the worker replied, but then ended badly: exit code 7\noops");
  }

  @Test
  void aNewWorkerTakesOverFromOneThatDied() {
    // It answers only its first request, and not even that one if it is noted as fatal.
    WorkerCommand worker =
        shell(
            "head -1 \"$1\" | grep -q fatal && exit 3; echo '{\"status\":\"ok\",\"size\":1}'"
                + " >\"$reply\"");
    assertThat(client.askAll(worker, WEIGH, List.of(parcel("fatal"), parcel(null))))
        .extracting(reply -> reply.outcome().reason())
        .containsExactly("the worker ended without a reply: exit code 3", null);
  }

  @Test
  void troubleThatNoContenderCausedEndsTheStudy() {
    assertThatThrownBy(
            () -> replying("{\"status\":\"failed\",\"reason\":\"full\",\"stop_study\":true}", ""))
        .isInstanceOf(BadInput.class)
        .hasMessage("full");
    Parcel lost = new Parcel(dir.resolve("lost").toString(), null);
    assertThatThrownBy(() -> client.ask(shell("exit 1"), WEIGH, lost))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("was deleted while in use");
  }
}
