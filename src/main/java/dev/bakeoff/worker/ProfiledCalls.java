package dev.bakeoff.worker;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.profile.Sampling;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls that one worker makes for a profiled trial, and how they spent their time. */
public final class ProfiledCalls {
  /** Long enough to outweigh a worker's start, and short enough for many rounds. */
  private static final double SECONDS = 0.5;

  /** The pipe between two batches is no part of any call, so the batches are few. */
  private static final double BATCH_SECONDS = 0.1;

  private static final int MOST_GROWTH = 30;

  /** Calls that wait for less than this share of their CPU time are not worth a second worker. */
  private static final double LITTLE_WAITING = 0.02;

  private final @Nullable Sampling sampling;
  private long count;
  private double seconds;
  private double secondsBetween;
  private double cpuSeconds;
  private double waitingSeconds;
  private boolean sleepsBetween;

  /** Starts a worker, warms it, has it {@link #make} the calls, and lets it exit. */
  public interface Life {
    void run(WorkerCommand command, ProfiledCalls calls) throws WorkerFailure;
  }

  /** Asks a worker for something, and waits for its answer. */
  public interface Request {
    void make() throws WorkerFailure;
  }

  private ProfiledCalls(@Nullable Sampling sampling) {
    this.sampling = sampling;
  }

  /**
   * Runs a profiled trial. Its outcome's wall time is that of all the sampled calls.
   *
   * <p>Some samplers wake a thread that sleeps, which turns a part of its waiting into CPU time and
   * queueing. So if the calls wait, a second worker without samplers shows for how long.
   */
  public static Outcome profile(RunContext context, int round, WorkerCommand command, Life life)
      throws WorkerFailure {
    try (Sampling sampling = new Sampling(context, round)) {
      ProfiledCalls sampled = new ProfiledCalls(sampling);
      Map<String, String> environment = sampling.environment(command.environment());
      life.run(
          new WorkerCommand(command.words(), command.directory(), command.timeout(), environment),
          sampled);
      ProfiledCalls counted = sampled;
      if (sampled.waitingSeconds > LITTLE_WAITING * sampled.cpuSeconds) {
        counted = new ProfiledCalls(null);
        life.run(command, counted);
      }
      Outcome outcome = Outcome.measured(Map.of(Metric.WALL_TIME, sampled.seconds));
      double scale = (double) sampled.count / (double) counted.count;
      double leastCpu = counted.cpuSeconds - counted.secondsBetween;
      return sampling.addTo(outcome, scale * counted.waitingInCalls(), scale * leastCpu);
    }
  }

  public boolean areSampled() {
    return sampling != null;
  }

  /**
   * Calls each operation equally often, so that each weighs in the profile as it does in the sum of
   * their times.
   */
  public void make(Worker worker, CallTimer.Calls calls, List<String> operations)
      throws WorkerFailure {
    if (sampling == null) {
      makeFor(SECONDS / 2, worker, calls, operations);
    } else {
      sampling.begin();
      makeFor(SECONDS, worker, calls, operations);
      sampling.end();
    }
  }

  private void makeFor(double length, Worker worker, CallTimer.Calls calls, List<String> operations)
      throws WorkerFailure {
    long start = System.nanoTime();
    long each = 1;
    do {
      double took = 0;
      for (String operation : operations) {
        try (BatchWatch watch = worker.watchBatch()) {
          Slice batch = calls.make(operation, each);
          add(batch, watch.times(batch));
          took += batch.secondsInAll();
        }
      }
      double growth = Math.min(MOST_GROWTH, BATCH_SECONDS / took);
      each = Math.max(1, Math.min(CallTimer.MOST_CALLS, Math.round((double) each * growth)));
    } while ((System.nanoTime() - start) / 1e9 < length);
  }

  private void add(Slice batch, BatchWatch.Times times) {
    count += batch.calls();
    seconds += batch.seconds();
    secondsBetween += batch.secondsInAll() - batch.seconds();
    cpuSeconds += times.cpuSeconds();
    waitingSeconds += times.waitingSeconds();
  }

  /**
   * Has the worker do the untimed work that comes between its calls, such as an {@code --each}, to
   * see whether that sleeps. The system counts its waiting together with that of the calls.
   */
  public void watchUntimed(Worker worker, Request untimed) throws WorkerFailure {
    long before = worker.sleepsWhenIdle();
    untimed.make();
    // A worker sleeps once after its answer, to wait for the next request.
    sleepsBetween = worker.sleepsWhenIdle() - before > 1;
  }

  private double waitingInCalls() {
    double waiting = sleepsBetween ? waitingSeconds - secondsBetween : waitingSeconds;
    return Math.max(0, Math.min(seconds, waiting));
  }
}
