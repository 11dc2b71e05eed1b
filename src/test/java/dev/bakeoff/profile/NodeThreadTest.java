package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.bakeoff.model.Frame;
import dev.bakeoff.profile.NodeThread.Activity;
import dev.bakeoff.profile.NodeThread.Reading;
import dev.bakeoff.profile.NodeThread.Stack;
import dev.bakeoff.profile.NodeThread.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** A scripted thread that V8 looks at every 500 µs, unless it is queueing. */
class NodeThreadTest {
  private final List<NodeThread.Function> frames = new ArrayList<>();
  private final List<Stack> stacks = new ArrayList<>();
  private final List<Tick> ticks = new ArrayList<>();
  private double time;

  private void seen(String name, Activity activity, int times, double gap, double bytes) {
    stacks.add(new Stack(name.isEmpty() ? List.of() : List.of(frames.size()), activity, bytes));
    frames.add(new NodeThread.Function(name, "", 0, true));
    for (int i = 0; i < times; i++) {
      time += gap;
      ticks.add(new Tick(time, stacks.size() - 1));
    }
  }

  private void seen(String name, Activity activity, int times) {
    seen(name, activity, times, 500, 0);
  }

  private NodeThread thread(double cpu, double queued, Map<String, Double> threads) {
    Reading first = new Reading(0, 30_000, 0, Map.of("1", 30_000.0, "2", 100.0));
    Reading last = new Reading(time, 30_000 + cpu, queued, threads);
    return new NodeThread(
        1, new NodeThread.Saved("1", 0, first, List.of(first, last), frames, stacks, ticks));
  }

  private static Map<String, Long> micros(List<Sample> samples) {
    Map<String, Double> sums = new TreeMap<>();
    for (Sample sample : samples) {
      String stack = sample.stack().stream().map(Frame::name).collect(Collectors.joining(" "));
      sums.merge(stack, sample.seconds() * 1e6, Double::sum);
    }
    return sums.entrySet().stream()
        .collect(Collectors.toMap(Map.Entry::getKey, each -> Math.round(each.getValue())));
  }

  private Map<String, Long> micros(double cpu, double queued) {
    Map<String, Long> micros = new TreeMap<>(micros(thread(cpu, queued, Map.of()).samples()));
    assertThat(micros.remove(Frame.START_UP.name())).isEqualTo(30_000);
    return micros;
  }

  @Test
  void queueingIsNotTheTimeOfTheFunctionThatItStrikes() {
    seen("a", Activity.COMPUTING, 10);
    seen("b", Activity.COMPUTING, 10, 4500, 0);
    assertThat(micros(10_000, 40_000)).containsOnly(entry("a", 5000L), entry("b", 5000L));
  }

  @Test
  void wakingASleeperForEachLookIsNobodysTime() {
    seen("a", Activity.COMPUTING, 10);
    seen("nap", Activity.WAITING, 100);
    assertThat(micros(6500, 0)).containsOnly(entry("a", 5000L), entry("nap (waiting)", 50_000L));
  }

  @Test
  void theClocksTellABlockedCallFromOnesThatCompute() {
    seen("hash", Activity.NATIVE_CALL, 200);
    seen("stat", Activity.FILE_CALL, 10);
    seen("read", Activity.FILE_CALL, 100);
    assertThat(micros(106_000, 0))
        .containsOnly(
            entry("hash", 100_000L), entry("stat", 5000L), entry("read (waiting)", 50_000L));
  }

  @Test
  void theCollectorIsSharedByBytesEvenWithWorkThatIsNotTimed() {
    seen("pure", Activity.COMPUTING, 50);
    seen("builds", Activity.COMPUTING, 10, 500, 300);
    seen("", Activity.COMPUTING, 10, 500, 100);
    seen("(garbage collector)", Activity.COLLECTING, 8);
    assertThat(micros(39_000, 0))
        .containsOnly(
            entry("pure", 25_000L),
            entry("builds", 5000L),
            entry("builds (garbage collector)", 3000L));
  }

  @Test
  void withoutAllocationsTheCollectorStandsAlone() {
    seen("a", Activity.COMPUTING, 10);
    seen("(garbage collector)", Activity.COLLECTING, 8);
    assertThat(micros(9000, 0))
        .containsOnly(entry("a", 5000L), entry("(garbage collector)", 4000L));
  }

  @Test
  void threadsWithoutStacksAreCountedOnce() {
    NodeThread main = thread(0, 0, Map.of("1", 40_000.0, "2", 400.0, "3", 700.0, "4", 900.0));
    assertThat(micros(main.threadsOtherThan(List.of("1", "4"))))
        .containsOnly(
            entry(NodeThread.V8_THREADS.name(), 300L), entry(NodeThread.POOL.name(), 700L));
  }
}
