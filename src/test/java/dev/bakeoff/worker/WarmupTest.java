package dev.bakeoff.worker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.model.Caveat;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;

/** The clock is scripted, and only calls move it. */
class WarmupTest {
  private static final Warmup UNTIL_QUIET = Warmup.lasting(3).orUntilQuiet(0.8);

  private final Set<String> called = new HashSet<>();
  private double secondsPerCall = 0.001;
  private double now;

  private Optional<Caveat> run(Warmup warmup, Warmup.Compiler compiler) throws WorkerFailure {
    CallTimer timer =
        new CallTimer(
            (operation, count) -> {
              called.add(operation);
              now += count * secondsPerCall;
              return new Slice(count, count * secondsPerCall, count * secondsPerCall, 0);
            },
            0.002);
    return warmup.run(timer, List.of("a", "b"), compiler);
  }

  private static Warmup.Compiler working(DoubleSupplier seconds) {
    return () -> OptionalDouble.of(seconds.getAsDouble() * 1e9);
  }

  @Test
  void itEndsAWindowAfterTheCompilerHasGoneQuiet() throws Exception {
    assertThat(run(UNTIL_QUIET, working(() -> Math.min(now, 2)))).isEmpty();
    assertThat(now).isBetween(2.76, 3.0);
  }

  @Test
  void aCompilerThatWorksUnderATwentiethOfTheTimeIsQuiet() throws Exception {
    assertThat(run(UNTIL_QUIET, working(() -> 0.04 * now))).isEmpty();
    assertThat(now).isBetween(0.79, 0.91);
  }

  @Test
  void oneThatNeverRestsIsAwaitedForTenSecondsAndThenWarnedOf() throws Exception {
    assertThat(run(UNTIL_QUIET, working(() -> 0.06 * now)).map(Caveat::code))
        .contains("still_compiling");
    assertThat(now).isBetween(9.99, 10.11);
  }

  @Test
  void everyOperationRunsHoweverLongACallIs() throws Exception {
    secondsPerCall = 20;
    assertThat(run(UNTIL_QUIET, working(() -> 0))).isEmpty();
    assertThat(called).containsOnly("a", "b");
    assertThat(now).isEqualTo(40);
  }

  @Test
  void aWorkerThatHidesItsCompilerGetsTheWholeTimeForEachOperation() throws Exception {
    assertThat(run(UNTIL_QUIET, OptionalDouble::empty)).isEmpty();
    assertThat(now).isBetween(5.99, 6.01);
  }

  @Test
  void aFixedTimeIgnoresTheCompiler() throws Exception {
    assertThat(run(Warmup.lasting(0.25), working(() -> now))).isEmpty();
    assertThat(now).isBetween(0.49, 0.51);
  }
}
