package dev.bakeoff.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.testing.Cli;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The library, as a test in someone's project would call it. */
class StudyIT extends Cli {
  static int little() {
    return IntStream.range(0, 100).boxed().toList().size();
  }

  static int much() {
    return IntStream.range(0, 10_000).boxed().toList().size() / 100;
  }

  @Test
  @Tag("alone")
  void methodsOnTheCallersClassPathAreComparedAndTheGateIsTold() throws Exception {
    dev.bakeoff.api.Result result =
        Study.functions()
            .contender("little", "dev.bakeoff.api.StudyIT#little")
            .contender("much é\u2028", "dev.bakeoff.api.StudyIT#much")
            .contender("broken", "1 / Integer.parseInt(\"0\")")
            .option("warmup-time", Duration.ofMillis(200))
            .option("duration", "20ms")
            .rounds(4)
            .sameOutput()
            .failIfWorsePercent(5)
            .run();
    Comparison much = result.onlyCase().comparison("much é\u2028");
    assertThat(much.verdict()).isEqualTo(Verdict.WORSE);
    assertThat(much.ratio().orElseThrow())
        .isBetween(much.interval().orElseThrow().low(), much.interval().orElseThrow().high());
    assertThat(result.gate().orElseThrow().outcome()).isEqualTo(Gate.Outcome.TRIPPED);
    assertThat(result.allOk()).isFalse();
    assertThat(result.onlyCase().contender("little").metrics().get("call_time").unit())
        .isEqualTo("s");
    assertThatThrownBy(() -> result.onlyCase().comparison("broken"))
        .hasMessageContaining("by zero");
    assertThatThrownBy(() -> result.cases().clear())
        .isInstanceOf(UnsupportedOperationException.class);
  }

  @Test
  void limitsOnOtherMetricsAddUpAndOneOnTheSameReplacesTheEarlier() throws Exception {
    Gate gate =
        Study.formats(write("a.json", "[1, 2, 3, 4]"))
            .contender("a", "cbor")
            .contender("b", "gson")
            .option("sizes-only")
            .failIfWorsePercent(1)
            .failIfWorsePercent("size", 2)
            .failIfWorsePercent(900)
            .run()
            .gate()
            .orElseThrow();
    assertThat(gate.limit()).isEqualTo(9);
    assertThat(gate.limits())
        .extracting(limit -> limit.metric() + " " + limit.limit() + " " + limit.outcome())
        .containsExactly("size 0.02 TRIPPED", "size 9.0 PASSED");
  }

  @Test
  void studiesOfOtherKindsRunAtOnceAndLeaveTheHostAlone() throws Exception {
    Process own = spawn("sleep", "99").process();
    Map<Object, Object> properties = Map.copyOf(System.getProperties());
    write("a.json", "[1, 2]");
    List<Study> studies =
        List.of(
            Study.commands()
                .parameter("n", 1, 2)
                .contender("a", "test -f a.json")
                .contender("b", "echo {n}")
                .timeLimit(Duration.ofMinutes(10))
                .service(Service.of("idle", "sleep 99")),
            Study.formats(Path.of("a.json"))
                .option("sizes-only")
                .contender("a", "gson")
                .contender("b", "cbor"),
            Study.load()
                .option("query", "select 1")
                .option("requests", 3)
                .contender("a", "jdbc:sqlite::memory:"));
    List<Callable<dev.bakeoff.api.Result>> runs = new ArrayList<>();
    studies.forEach(study -> runs.add(study.directory(dir).rounds(1)::run));
    ExecutorService threads = Executors.newCachedThreadPool();
    List<String> primaries = new ArrayList<>();
    for (Future<dev.bakeoff.api.Result> run : threads.invokeAll(runs)) {
      assertThat(run.get().allOk()).as(run.get().toString()).isTrue();
      run.get().cases().forEach(each -> primaries.add(each.primary()));
    }
    threads.shutdown();
    assertThat(primaries).containsExactly("wall_time", "wall_time", "size", "throughput");
    assertThat(own.isAlive()).isTrue();
    assertThat(Map.copyOf(System.getProperties())).isEqualTo(properties);
  }

  @Test
  @Tag("alone")
  void interruptingTheCallerEndsTheChildAndWhatItStarted() throws Exception {
    Study study =
        Study.commands()
            .directory(dir)
            .option("cleanup", "touch cleaned")
            .contender("a", "echo $$ >pids; exec sleep 99");
    FutureTask<Object> run = new FutureTask<>(study::run);
    Thread caller = new Thread(run);
    caller.start();
    await("the command", () -> !lines("pids").isEmpty());
    caller.interrupt();
    assertThatThrownBy(run::get).hasCauseInstanceOf(InterruptedException.class);
    assertThat(alive("pids")).isEmpty();
    assertThat(ProcessHandle.current().children()).isEmpty();
    assertThat(dir.resolve("cleaned")).exists();
  }

  @Test
  void aJournalIsKeptAndItsRunIsNotMeasuredTwice() throws Exception {
    Study study =
        Study.commands()
            .directory(dir)
            .journal(dir.resolve("j"))
            .rounds(2)
            .contender("a", "echo >>runs");
    assertThat(List.of(study.run(), study.run()))
        .allMatch(result -> result.onlyCase().rounds() == 2);
    assertThat(lines("runs")).hasSize(2);
  }

  @Test
  void badInputIsATypedException() {
    Study study = Study.functions().contender("a", "1");
    Map.<Callable<?>, String>of(
            study.option("timeuot", "1s")::run,
            "timeout",
            study.contender("b", "1 +* 2")::run,
            "snippet:1:4",
            study.rounds(-1)::run,
            "runs",
            () -> study.contender("a", "2"),
            "twice",
            Study.commands()::run,
            "contenders")
        .forEach(
            (bad, cause) ->
                assertThatThrownBy(bad::call)
                    .isInstanceOf(BadStudyException.class)
                    .hasMessageContaining(cause)
                    .hasMessageNotContaining("study.yaml"));
  }
}
