package dev.bakeoff.worker;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.process.Conversation;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.Affinity;
import dev.bakeoff.text.BadInput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Bakeoff's end of a trial in slices: it asks a live worker for one slice in each of its turns, and
 * adds them up. An answer that is malformed is thrown as {@link BadInput}.
 */
final class SlicedWorker {
  /** An operation that has had this many times its share of the time sits a turn out. */
  private static final double MOST_AHEAD = 1.5;

  private final Conversation worker;
  private final Turns turns;
  private final Map<String, SliceTotals> totals = new LinkedHashMap<>();

  SlicedWorker(Conversation worker, Turns turns) {
    this.worker = worker;
    this.turns = turns;
  }

  /** The totals of each operation; empty if the worker ended or timed out before the last slice. */
  Optional<Map<String, SliceTotals>> run(SlicePlan plan) {
    Optional<String> greeting = worker.hear();
    if (greeting.isEmpty()) {
      return Optional.empty();
    }
    List<String> offered = List.of(greeting.get().split(" ", -1));
    if (!offered.get(0).equals(SliceServer.READY) || !offered.containsAll(plan.operations())) {
      throw new BadInput(
          "\"" + greeting.get() + "\" is not \"ready " + String.join(" ", plan.operations()) + '"');
    }
    // Each CPU's speed swings by itself. Pinning comes after the warm-up, which needs the others.
    plan.cpu().ifPresent(this::pin);
    List<String> extras = plan.extras().stream().filter(offered::contains).toList();
    if (!alternate(plan.operations(), plan.slicesEach(), plan.sliceSeconds())
        || !alternate(extras, (plan.slicesEach() + 1) / 2, plan.sliceSeconds())) {
      return Optional.empty();
    }
    turns.finish();
    worker.say(SliceServer.END);
    return Optional.of(totals);
  }

  private void pin(int cpu) {
    if (Proc.hasWorkedAlone(worker.pid())) {
      Affinity.pinToOne(worker.pid(), cpu);
    } else {
      Affinity.pinThreads(worker.pid(), WorkerLoop.THREAD_NAME, cpu);
    }
  }

  /**
   * Returns whether the worker lasted. An operation that is longer than a slice skips turns, so
   * that its repetitions are spread over the same stretch of time as its rivals'.
   */
  private boolean alternate(List<String> operations, int slices, double seconds) {
    for (int slice = 1; slice <= slices; slice++) {
      for (String operation : operations) {
        turns.await();
        SliceTotals soFar = totals.getOrDefault(operation, SliceTotals.NONE);
        if (soFar.seconds() < MOST_AHEAD * slice * seconds) {
          worker.say(SliceServer.TIME + " " + operation + " " + Math.round(seconds * 1e9));
          Optional<String> answer = worker.hear();
          if (answer.isEmpty()) {
            return false;
          }
          totals.put(operation, soFar.plus(answer.get()));
        }
      }
    }
    return true;
  }
}
