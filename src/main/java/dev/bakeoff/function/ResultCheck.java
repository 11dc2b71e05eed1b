package dev.bakeoff.function;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.trial.SameOutput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Looks at what a snippet gives, in a worker that is not timed. Writing a result out would change
 * what the JIT has seen, and the peak memory.
 */
final class ResultCheck {
  private static final int MOST_VALUES = 100_000;
  private static final int MOST_COMPARED_VALUES = 10_000_000;
  private static final double LATER_CALLS_SECONDS = 0.005;

  private final FunctionWorker worker;
  private final FunctionSettings settings;
  private final Path first;
  private final Path later;
  private final int mostValues;

  ResultCheck(FunctionWorker worker, FunctionSettings settings, RunContext context) {
    this.worker = worker;
    this.settings = settings;
    first = context.scratch("result.json");
    later = context.scratch("result.json");
    mostValues = comparesResults() ? MOST_COMPARED_VALUES : MOST_VALUES;
  }

  private boolean comparesResults() {
    return settings.options().get(FunctionOptions.SAME_OUTPUT);
  }

  /** An outcome without figures, which has the caveats, or says why the contender is out. */
  Outcome run(SameOutput sameOutput) throws WorkerFailure {
    try {
      FunctionWorker.Kept kept = worker.keep();
      Optional<String> problem = worker.write(mostValues, first);
      Optional<String> stale = worker.staleInput();
      Outcome outcome = Outcome.measured(Map.of());
      if (kept.lazy() != null) {
        outcome = outcome.withCaveat(lazy(kept.lazy()));
      }
      if (problem.isEmpty() && changesLater()) {
        outcome =
            outcome.withCaveat(inputChanged("Later calls give another result than the first"));
      } else if (stale.isPresent()) {
        outcome = outcome.withCaveat(inputChanged("The first call changed " + stale.get()));
      }
      return comparesResults() ? compare(outcome, problem, sameOutput) : outcome;
    } catch (IOException e) {
      throw OwnFault.cannot(
          "keep the result of " + settings.spec().name() + " in " + first.getParent(), e);
    } finally {
      first.toFile().delete();
      later.toFile().delete();
    }
  }

  /** The second call shows an input that flips back and forth, and a later one a slow change. */
  private boolean changesLater() throws WorkerFailure, IOException {
    if (nextDiffers()) {
      return true;
    }
    new CallTimer(worker::time).warmUp(LATER_CALLS_SECONDS);
    return nextDiffers();
  }

  private boolean nextDiffers() throws WorkerFailure, IOException {
    worker.keep();
    return worker.write(mostValues, later).isPresent() || Files.mismatch(first, later) >= 0;
  }

  private Outcome compare(Outcome outcome, Optional<String> problem, SameOutput sameOutput)
      throws IOException {
    if (problem.isPresent()) {
      return outcome.rejected(
          Status.FAILED,
          "--same-output cannot compare its result, since "
              + problem.get()
              + "\nEnd the snippet with plain data, such as a list.");
    }
    if (Files.size(first) == "null".length() && Files.readString(first).equals("null")) {
      return outcome.rejected(
          Status.FAILED,
          "--same-output has nothing to compare, since it gives no result\n"
              + "End the snippet with its value, as in: xs.sort(); xs");
    }
    Optional<String> difference =
        sameOutput.check(settings.spec().name(), first, SameOutput.Mode.JSON);
    sameOutput.trialEnded(difference.isEmpty());
    boolean mayBeRandom =
        settings.code().parts().stream()
            .anyMatch(part -> part.text().toLowerCase(Locale.ROOT).contains("random"));
    String advice =
        mayBeRandom ? "\nEach worker makes its own input, so a random one needs a fixed seed." : "";
    return difference
        .map(reason -> outcome.rejected(Status.WRONG, reason + advice))
        .orElse(outcome);
  }

  private static Caveat inputChanged(String evidence) {
    return CaveatCode.INPUT_CHANGED.general(
        evidence
            + ", so the timed calls may do other work than you meant. If it changes its input,"
            + " renew that with --each.");
  }

  private static Caveat lazy(String kind) {
    return CaveatCode.LAZY_RESULT.general(
        "Its result, or an item of it ("
            + kind
            + "), does its work only when it is used, so that work is not timed. Collect it or wait"
            + " for it in the snippet.");
  }
}
