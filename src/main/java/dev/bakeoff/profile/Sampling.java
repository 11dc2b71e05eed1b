package dev.bakeoff.profile;

import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profile;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.scratch.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** The sampling of one trial: of all its processes, whatever their runtimes. */
public final class Sampling implements AutoCloseable {
  /** A process is seen through the first of these that sampled it. */
  private static final List<Sampler> SAMPLERS = List.of(new PythonSampler());

  private static final int SHORTEST_MICROS = 400;
  private static final int LONGEST_MICROS = 600;

  private final RunContext context;
  private final Path folder;
  private final int intervalMicros;
  private Instant from = Instant.MIN;
  private Instant to = Instant.MAX;

  public Sampling(RunContext context, int round) {
    this.context = context;
    this.folder = context.scratch("samples");
    // A fixed interval would beat against the period of a loop, and favour some of its parts.
    this.intervalMicros =
        new SplittableRandom(context.layoutOf(round)).nextInt(SHORTEST_MICROS, LONGEST_MICROS);
  }

  RunContext context() {
    return context;
  }

  Path folder() {
    return folder;
  }

  public int intervalMicros() {
    return intervalMicros;
  }

  /** These variables, which are added to the user's, with those that start the samplers. */
  public Map<String, String> environment(Map<String, String> variables) {
    Map<String, String> environment = new LinkedHashMap<>(variables);
    try {
      Files.createDirectories(folder);
      for (Sampler sampler : SAMPLERS) {
        sampler.addTo(environment, this);
      }
    } catch (IOException e) {
      throw OwnFault.cannot("keep samples in " + folder + " ($TMPDIR)", e);
    }
    return environment;
  }

  /** Says that the measured work begins now. Without this, the processes' whole lives count. */
  public void begin() {
    from = Instant.now();
  }

  /** Says that the measured work has just ended. */
  public void end() {
    to = Instant.now();
  }

  /**
   * Adds the profile to the outcome of a trial whose processes have ended, or fails it with the
   * reason why there is none.
   *
   * @param waitingSeconds how long the measured work was off the CPUs, other than queueing for one
   */
  public Outcome addTo(Outcome outcome, double waitingSeconds) {
    if (!outcome.ok()) {
      return outcome;
    }
    try {
      return outcome.with(Fact.PROFILE, read().plus(List.of(Frame.WAITING), waitingSeconds));
    } catch (IOException e) {
      return Outcome.failed("its samples could not be read: " + e.getMessage());
    }
  }

  private Profile read() throws IOException {
    Map<List<Frame>, Double> seconds = new LinkedHashMap<>();
    Set<Long> seen = new HashSet<>();
    for (Sampler sampler : SAMPLERS) {
      List<Sample> samples =
          sampler.read(this).stream().filter(sample -> !seen.contains(sample.pid())).toList();
      for (Sample sample : samples) {
        seen.add(sample.pid());
        if (!sample.time().isBefore(from) && !sample.time().isAfter(to)) {
          seconds.merge(sample.stack(), sample.seconds(), Double::sum);
        }
      }
    }
    return new Profile(seconds);
  }

  @Override
  public void close() {
    Folders.delete(folder);
  }
}
