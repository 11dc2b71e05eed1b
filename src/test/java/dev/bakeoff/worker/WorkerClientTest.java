package dev.bakeoff.worker;

import static dev.bakeoff.testing.ShellWorker.answering;
import static dev.bakeoff.testing.ShellWorker.on;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.testing.ShellWorker;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The client and its {@link Worker}, against workers that are lines of shell. */
class WorkerClientTest {
  private record Parcel(String inputFile, @Nullable String note) implements TaskRequest {
    @Override
    public List<Path> scratchInputs() {
      return List.of(Path.of(inputFile));
    }
  }

  private record Weight(double size) {}

  private static final Task<Parcel, Weight> WEIGH = new Task<>("weigh", Parcel.class, Weight.class);
  private static final String WEIGHS = answering("weigh", "weigh {\"size\":3}");

  private final List<String> notices = new ArrayList<>();
  private final RunContext context = new RunContext(new Interruption(), this::notice, false);
  private final WorkerClient client = new WorkerClient(context);
  @TempDir Path dir;

  @AfterEach
  void close() {
    context.close();
  }

  private WorkerCommand shell(String script) {
    return new WorkerCommand(List.of("sh", "-c", script, "sh"), dir, null);
  }

  /** It also leaves a file, for which a worker can wait. */
  private void notice(String text) {
    notices.add(text);
    assertThat(dir.resolve("noticed").toFile().mkdir()).isTrue();
  }

  private WorkerCommand usersWorker(String first, @Nullable Duration timeout) {
    return new WorkerCommand(
        List.of("sh", "-c", ShellWorker.script(first), Protocol.VERSION_ARGUMENT), dir, timeout);
  }

  private WorkerCommand worker(String first) {
    return shell(ShellWorker.script(first));
  }

  private Parcel parcel(@Nullable String note) {
    return new Parcel(dir.toString(), note);
  }

  private TaskReply<Weight> weighing(String answer) {
    return client.ask(worker(answering("weigh", answer)), WEIGH, parcel(null));
  }

  private <R> TaskReply<R> run(String first, WorkerClient.Job<Parcel, R> job) {
    return client.run(worker(first), parcel(null), job);
  }

  @Test
  void aRequestIsAWordAndARecordThatKeepsItsNulls() throws IOException {
    WorkerCommand worker = worker("echo \"$request $rest\" >request; echo noise\n" + WEIGHS);
    assertThat(client.ask(worker, WEIGH, parcel(null)).get()).isEqualTo(new Weight(3));
    assertThat(Files.readString(dir.resolve("request")))
        .isEqualTo("weigh {\"input_file\":\"" + dir + "\",\"note\":null}\n");
  }

  @Test
  void keysThatDoNotApplyAreIgnored() {
    assertThat(weighing("weigh {\"size\":3,\"reason\":{},\"more\":[1]}").ok()).isTrue();
    assertThat(weighing("failed {\"reason\":\"no\",\"size\":[]}").outcome())
        .isEqualTo(Outcome.failed("no"));
  }

  @Test
  void anAnswerMayBeLongerThanAnyOtherLineThatIsKept() {
    String answer = "printf '@bakeoff weigh {%2000000s\"size\":3}\\n' ''; continue";
    assertThat(client.ask(worker(answer), WEIGH, parcel(null)).get()).isEqualTo(new Weight(3));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          weigh {"size":3        | the JSON is cut short
          weigh null             | must be an object
          weigh []               | must be an object
          fine {"size":3}        | it said "fine" to "weigh"
          wrong                  | "reason" is missing
          weigh                  | "size" is missing
          weigh {"size":"3"}     | "size" must be a number
          weigh {"size":1e999}   | "size" must be a number
          """)
  void aMalformedAnswerFailsAndSaysWhy(String answer, String why) {
    Outcome outcome = weighing(answer).outcome();
    assertThat(outcome.status()).isEqualTo(Status.FAILED);
    assertThat(outcome.reason()).startsWith("the worker's answer is malformed: ").contains(why);
  }

  @Test
  void aRefusalKeepsItsStatusAndAnUnknownRequestIsNamed() {
    assertThat(weighing("unsupported {\"reason\":\"too big\"}").outcome())
        .isEqualTo(Outcome.failed("").rejected(Status.UNSUPPORTED, "too big"));
    assertThat(weighing("unknown").outcome())
        .isEqualTo(Outcome.failed("the worker does not know \"weigh\""));
  }

  @Test
  void aSliceIsWhatTheWorkerSaysOfTheCallsThatWereAskedFor() {
    assertThat(run("", (worker, unused) -> worker.time("decode", 5, null)).get())
        .extracting(WorkerClientTest::asSaid)
        .isEqualTo(new Slice(5, 0.02, 0.02, Double.NaN));
    String all = "time {\"nanos\":1000,\"nanos_in_all\":3000,\"allocated_bytes\":48}";
    assertThat(run(answering("time", all), (worker, unused) -> worker.time("a", 2, null)).get())
        .extracting(WorkerClientTest::asSaid)
        .isEqualTo(new Slice(2, 1e-6, 3e-6, 48));
  }

  /** Without what the system counted meanwhile. */
  private static Slice asSaid(Slice slice) {
    return slice.with(CpuUse.unknown(slice.seconds()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"nanos":-1}                     | nanos is -1, which is negative
          {"nanos":0.008}                  | nanos is 0.008, which is not whole
          {"nanos":5000000000000}          | but the answer came after
          {"nanos":1,"allocated_bytes":-8} | allocated_bytes is -8
          """)
  void aSliceThatCannotBeTrueFails(String figures, String why) {
    TaskReply<Slice> reply =
        run(answering("time", "time " + figures), (worker, unused) -> worker.time("a", 1, null));
    assertThat(reply.outcome().reason()).contains(why);
  }

  @Test
  void anAnswerThatComesTwiceIsNotTakenForTheNext() {
    TaskReply<OptionalDouble> reply =
        run(
            on("time", "say time '{\"nanos\":1}'"),
            (worker, unused) -> {
              worker.time("encode", 1, null);
              return worker.compilerNanos();
            });
    assertThat(reply.outcome().reason()).startsWith("a copy of the worker answered too");
  }

  @Test
  void aUsersWorkerThatRepeatsAnEarlierWordIsToldWhichOne() {
    TaskReply<Weight> reply =
        client.run(
            usersWorker(answering("weigh", "time"), null),
            parcel(null),
            (worker, parcel) -> {
              worker.time("encode", 1, null);
              return worker.ask(WEIGH, parcel);
            });
    assertThat(reply.outcome().reason()).endsWith("it said \"time\" to \"weigh\"");
  }

  @Test
  void theUserIsToldWhichAnswerAnIdleWorkerOwesAndItMayStillCome() {
    String late = "echo debugging; until [ -e noticed ]; do sleep 1; done\n" + WEIGHS;
    assertThat(client.ask(usersWorker(late, Duration.ofMinutes(1)), WEIGH, parcel(null)).ok())
        .isTrue();
    assertThat(notices)
        .singleElement()
        .asString()
        .startsWith("Still waiting for \"@bakeoff weigh\"")
        .contains("flush")
        .endsWith("\ndebugging");
  }

  @Test
  void aTimeoutThatIsShorterThanBakeoffsPatienceHolds() {
    WorkerCommand worker = usersWorker("sleep 1\n" + WEIGHS, Duration.ofMillis(200));
    assertThat(client.ask(worker, WEIGH, parcel(null)).outcome().reason()).contains("timed out");
  }

  @Test
  void aUsersWorkerThatCountsMicrosecondsFailsAtItsSecondLongSlice() {
    List<Slice> slices = new ArrayList<>();
    TaskReply<Boolean> reply =
        client.run(
            usersWorker("sleep 1.1\n" + answering("time", "time {\"nanos\":1100000}"), null),
            parcel(null),
            (worker, unused) ->
                slices.add(worker.time("a", 1, null)) && slices.add(worker.time("a", 1, null)));
    assertThat(slices).hasSize(1);
    assertThat(reply.outcome().reason()).contains("nanos is 1100000, but the answer came after");
  }

  @Test
  void aWorkerNeedNotTellOfItsCompiler() {
    assertThat(run("", (worker, unused) -> worker.compilerNanos()).get()).isEmpty();
    String state = answering("state", "state {\"compiler_nanos\":7}");
    assertThat(run(state, (worker, unused) -> worker.compilerNanos()).get())
        .isEqualTo(OptionalDouble.of(7));
  }

  @Test
  void aProgramThatAWorkerRunsForItsCallsIsAHelperWhateverItSays() {
    WorkerClient.Job<Parcel, Boolean> helped =
        (worker, unused) -> {
          worker.noteSetUp();
          worker.time("encode", 1, null);
          return worker.hasHelpers();
        };
    String alone = answering("state", "state {\"helpers\":false}");
    assertThat(run(alone, helped).get()).isFalse();
    assertThat(run(alone + on("time", "/bin/true"), helped).get()).isTrue();
  }

  @Test
  void aCallThatPassesItsLimitFails() {
    TaskReply<Slice> reply =
        run("continue", (worker, unused) -> worker.time("a", 1, Duration.ofMillis(10)));
    assertThat(reply.outcome().reason()).isEqualTo("timed out after 10 ms");
  }

  @Test
  void aBadExitFailsAWorkerWhateverItAnswered() {
    WorkerCommand worker = shell(ShellWorker.script(WEIGHS) + "echo oops; exit 7");
    assertThat(client.ask(worker, WEIGH, parcel(null)).outcome().reason())
        .isEqualTo("the worker answered, but then ended badly: exit code 7\noops");
  }

  @Test
  void aBadExitAfterSeveralRequestsIsBlamedOnTheOneThatCausesIt() {
    String notes = "case $rest in *fatal*) code=7;; esac\n";
    WorkerCommand worker = shell(ShellWorker.script(notes + WEIGHS) + "exit ${code:-0}");
    assertThat(client.askAll(worker, WEIGH, List.of(parcel("fatal"), parcel(null))))
        .extracting(TaskReply::ok)
        .containsExactly(false, true);
  }

  @Test
  void aNewWorkerTakesOverOnlyFromOneThatDied() throws IOException {
    WorkerCommand worker =
        worker(
            """
            echo $$ >>pids
            case $rest in
              *fatal*) exit 3 ;;
              *hard*) say failed '{"reason":"no"}'; continue ;;
            esac
            """
                + WEIGHS);
    assertThat(client.askAll(worker, WEIGH, List.of(parcel("fatal"), parcel("hard"), parcel(null))))
        .extracting(reply -> reply.outcome().reason())
        .containsExactly("the worker ended: exit code 3", "no", null);
    assertThat(Files.readAllLines(dir.resolve("pids")).stream().distinct()).hasSize(2);
  }

  @Test
  void troubleThatNoContenderCausedEndsTheStudy() {
    assertThatThrownBy(() -> weighing("failed {\"reason\":\"full\",\"stop_study\":true}"))
        .isInstanceOf(BadInput.class)
        .hasMessage("full");
    Parcel lost = new Parcel(dir.resolve("lost").toString(), null);
    assertThatThrownBy(() -> client.ask(shell("exit 1"), WEIGH, lost))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining("was deleted while in use");
  }
}
