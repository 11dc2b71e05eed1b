package dev.bakeoff.profile;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.profile.Recorded.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import one.jfr.event.AllocationSample;
import one.jfr.event.Event;
import one.jfr.event.ExecutionSample;

/**
 * The sampling of one of JMH's forks. It takes async-profiler as a flag, so that the JVM which only
 * starts the fork is not sampled.
 *
 * <p>JMH does not say when its warm-up ends. But the measured iterations come last, so they are the
 * stretch of their length that ends with the last sample of JMH's loop.
 */
public final class JmhFork implements AutoCloseable {
  private static final String FOLDER = "BAKEOFF_JMH_SAMPLES";
  private static final String FILE = "fork.jfr";

  /** Bakeoff cannot watch the measured iterations alone, so the profiler looks for the waits. */
  private static final int LOOK_MILLISECONDS = 3;

  /** The states of a thread in a sample by the CPU's clock, and in a look that found it asleep. */
  private static final int COMPUTING = 0;

  private static final int ASLEEP = 2;

  private final Sampling sampling;
  private final AsyncProfiler profiler;

  public JmhFork(RunContext context, int round) {
    sampling = new Sampling(context, round);
    profiler = AsyncProfiler.of(context);
    try {
      Files.createDirectories(sampling.folder());
    } catch (IOException e) {
      throw OwnFault.cannot("keep samples in " + sampling.folder() + " ($TMPDIR)", e);
    }
  }

  /** Why no fork can be sampled here, and what to do. */
  public Optional<String> problem() {
    return profiler.problem();
  }

  public Map<String, String> variables() {
    return Map.of(FOLDER, sampling.folder().toString());
  }

  /** The two clocks need a signal each: SIGPROF and SIGVTALRM. */
  public String jvmFlag() {
    return ("-agentpath:" + profiler.library().orElseThrow() + "=" + JvmSampler.ALLOCATIONS)
        + ("," + profiler.clock(sampling) + ",wall=" + LOOK_MILLISECONDS + "ms,signal=27/26")
        + (",chunktime=0,chunksize=0,file=%{" + FOLDER + "}/" + FILE);
  }

  /** Adds the profile of the last {@code measuredSeconds} to the outcome of a fork that ended. */
  public Outcome addTo(Outcome outcome, double measuredSeconds) {
    try {
      return outcome.with(Fact.PROFILE, profile(measuredSeconds));
    } catch (IOException e) {
      return Outcome.failed("its samples could not be read: " + e.getMessage());
    }
  }

  private Profile profile(double measuredSeconds) throws IOException {
    double each = profiler.secondsOfSample(sampling);
    List<Recorded> cpu = read(event -> count(event, COMPUTING) * each);
    List<Recorded> sleeps = read(event -> count(event, ASLEEP) * LOOK_MILLISECONDS / 1e3);
    List<Recorded> allocations = read(it -> it instanceof AllocationSample ? it.value() : 0);
    Instant end =
        Stream.concat(cpu.stream(), sleeps.stream())
            .filter(JmhFork::isInLoop)
            .map(sample -> sample.time().plusNanos((long) (1e9 * sample.weight())))
            .max(Comparator.naturalOrder())
            .orElse(Instant.EPOCH);
    Instant start = end.minusNanos((long) (1e9 * measuredSeconds));
    Predicate<Recorded> measured = it -> !it.time().isBefore(start) && !it.time().isAfter(end);
    cpu = cpu.stream().filter(measured).toList();
    Map<List<Frame>, Double> seconds = new LinkedHashMap<>();
    new JvmProcess(sampling, JavaStacks::ofJmh)
        .samples(cpu, allocations.stream().filter(measured).toList())
        .forEach(sample -> seconds.merge(sample.stack(), sample.seconds(), Double::sum));
    addWaits(seconds, sleeps.stream().filter(measured).toList(), cpu);
    return new Profile(seconds).mapped(stack -> stack);
  }

  /** While a benchmark's own threads work for it, their samples stand for the time. */
  private static void addWaits(
      Map<List<Frame>, Double> seconds, List<Recorded> sleeps, List<Recorded> cpu) {
    List<Recorded> waits = sleeps.stream().filter(it -> isInLoop(it) && isOwnWait(it)).toList();
    double slept = waits.stream().mapToDouble(Recorded::weight).sum();
    double helped =
        cpu.stream()
            .filter(it -> !isInLoop(it) && !JavaStacks.ofJmh(JvmProcess.methods(it)).isEmpty())
            .mapToDouble(Recorded::weight)
            .sum();
    for (Recorded wait : slept > helped ? waits : List.<Recorded>of()) {
      List<Frame> stack = new ArrayList<>(JavaStacks.ofJmh(JvmProcess.methods(wait)));
      if (!stack.isEmpty()) {
        stack.add(Frame.WAITING);
        seconds.merge(stack, wait.weight() * (1 - helped / slept), Double::sum);
      }
    }
  }

  /** The JVM also stops a thread for the collector's pauses, which have samples of their own. */
  private static boolean isOwnWait(Recorded sleep) {
    List<JavaMethod> methods = JvmProcess.methods(sleep);
    List<Symbol> stack = sleep.stack();
    return methods.get(methods.size() - 1).name().matches("(sleep|park|wait).*")
        || stack.stream().anyMatch(symbol -> symbol.name().startsWith("ObjectMonitor::"))
        || stack.stream().noneMatch(JvmSampler::isOfJvm);
  }

  private static boolean isInLoop(Recorded sample) {
    return JavaStacks.isInJmhLoop(JvmProcess.methods(sample));
  }

  private static double count(Event event, int state) {
    return event instanceof ExecutionSample sample && sample.threadState == state
        ? sample.samples
        : 0;
  }

  private List<Recorded> read(ToDoubleFunction<Event> weight) throws IOException {
    Path file = sampling.folder().resolve(FILE);
    if (!Files.exists(file)) {
      throw new IOException("async-profiler did not start in JMH's fork. Use a HotSpot JVM");
    }
    return JfrFile.read(file, 0, weight);
  }

  @Override
  public void close() {
    sampling.close();
  }
}
