package dev.bakeoff.cli;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.SavedRuns;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.runner.JournalledStudy;
import dev.bakeoff.runner.SpecWriter;
import dev.bakeoff.runner.StudyReader;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.text.BadInput;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Continuing a run by its id, and telling the user how to. */
final class Resuming {
  private Resuming() {}

  /** Whether a word is a run's id or its journal. */
  static boolean namesRun(String word) {
    return SavedRuns.looksLikeId(word) || isJournal(word);
  }

  private static boolean isJournal(String file) {
    try {
      if (!Files.isRegularFile(Path.of(file))) {
        return false;
      }
      JournalReader.readHeader(Path.of(file));
      return true;
    } catch (BadInput | InvalidPathException notOne) {
      return false;
    }
  }

  /**
   * The options with {@code --out} naming the journal that is to be resumed.
   *
   * @param run the id or the journal that followed {@code --resume}, if one did
   */
  static Options withJournal(Options options, @Nullable String run) {
    if (run != null) {
      return options.with(StudyOptions.OUT, SavedRuns.locate(Path.of(run)));
    }
    Path out = options.has(StudyOptions.RESUME) ? options.orNull(StudyOptions.OUT) : null;
    return out != null && SavedRuns.withId(out.toString()).isPresent()
        ? options.with(StudyOptions.OUT, SavedRuns.locate(out))
        : options;
  }

  /** The study of the journal that is to be resumed, for a command line that describes none. */
  static Optional<StudySpec> study(Options options, StudyReader studies) {
    return options
        .find(StudyOptions.OUT)
        .filter(journal -> options.has(StudyOptions.RESUME) && isJournal(journal.toString()))
        .map(journal -> JournalledStudy.resumed(journal, options, studies));
  }

  static String afterInterruption(Run run, Options options) {
    Map<String, Spec.Limit> limits = SpecWriter.limitsOf(options);
    List<String> flags = new ArrayList<>();
    // The journal has the limits that the run began with, and not those of an extension.
    if (!limits.equals(run.provenance().spec().limits())) {
      limits.forEach((name, limit) -> flags.addAll(List.of(Spec.flag(name), limit.text())));
    }
    return "Interrupted. To go on" + command(run, options, flags);
  }

  /** How to add the rounds that should settle the undecided cases, if their number can be told. */
  static Optional<String> toSettle(Run run, Options options) {
    long mostRounds = 0;
    double mostSeconds = 0;
    boolean capped = false;
    for (CaseResult result : Analysis.of(run).cases()) {
      if (Sentences.isWorthGoingOn(result) && result.header().interleaved()) {
        long rounds = result.contenders().rounds() + result.roundsNeededIfExtended();
        double secondsEach =
            result.contenders().ranked().stream()
                .flatMap(each -> each.trials().stream())
                .mapToDouble(Trial::elapsed)
                .average()
                .orElse(0);
        mostRounds = Math.max(mostRounds, rounds);
        capped |= result.record().endedBy(Ending.Reason.RUNS);
        mostSeconds = Math.max(mostSeconds, (double) rounds * secondsEach);
      }
    }
    if (mostRounds == 0) {
      return Optional.empty();
    }
    Spec.Limit budget = run.provenance().spec().limits().get(StudyOptions.BUDGET.name());
    mostSeconds = Math.max(mostSeconds, (budget == null ? 0 : budget.amount()) + 1);
    // Among several cases, a budget leaves the settled ones alone, but it cannot lift a limit on
    // rounds.
    List<String> limit =
        run.cases().size() == 1 || capped
            ? List.of("-r", Long.toString(mostRounds))
            : List.of("--budget", (long) Math.ceil(mostSeconds) + "s");
    return Optional.of(
        "An extended run is judged more strictly, and needs more rounds. To extend it"
            + command(run, options, limit));
  }

  private static String command(Run run, Options options, List<String> limits) {
    Provenance origin = run.provenance();
    // Without a state folder to note it in, a run is known only by its journal.
    String name =
        SavedRuns.withId(origin.id()).isPresent()
            ? origin.shortId()
            : options.find(StudyOptions.OUT).map(Path::toString).orElse(origin.id());
    String flags =
        Shell.join(
            Stream.concat(Stream.of(StudyOptions.RESUME.flag(), name), limits.stream()).toList());
    return JournalledStudy.lacksSecret(origin)
        ? ", repeat the command with:\n  " + flags
        : ":\n  bakeoff " + flags;
  }
}
