package dev.bakeoff.kind.function;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.trial.SameOutput;
import dev.bakeoff.worker.WorkerFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Looks at what a snippet does and gives, in a worker that is not timed. Writing a result out would
 * change what the JIT has seen, and the peak memory.
 */
final class ResultCheck {
  private static final int MOST_VALUES = 100_000;
  private static final int MOST_COMPARED_VALUES = 10_000_000;

  private final FunctionWorker worker;
  private final FunctionSettings settings;
  private final Path first;
  private final Path lookFile;
  private boolean sawHelpers;

  ResultCheck(FunctionWorker worker, FunctionSettings settings, RunContext context) {
    this.worker = worker;
    this.settings = settings;
    first = context.scratch("result.json");
    lookFile = context.scratch("inputs.txt");
  }

  private boolean comparesResults() {
    return settings.options().get(FunctionOptions.SAME_OUTPUT);
  }

  /** An outcome without figures, which has the caveats, or says why the contender is out. */
  Outcome run(SameOutput sameOutput) throws WorkerFailure {
    int mostValues = comparesResults() ? MOST_COMPARED_VALUES : MOST_VALUES;
    try (Results results = new Results(worker, mostValues, first)) {
      Outcome outcome = Outcome.measured(Map.of());
      CallCheck calls = new CallCheck(worker, settings, results, lookFile);
      calls.makeCalls();
      sawHelpers = worker.shared().hasHelpers();
      for (Caveat caveat : calls.caveats()) {
        outcome = outcome.withCaveat(caveat);
      }
      return comparesResults() ? compare(outcome, results.problem(), sameOutput) : outcome;
    } catch (IOException e) {
      throw OwnFault.cannot(
          "keep the result of " + settings.spec().name() + " in " + first.getParent(), e);
    } finally {
      lookFile.toFile().delete();
    }
  }

  /** Whether other threads or processes did some of the work. */
  boolean sawHelpers() {
    return sawHelpers;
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
}
