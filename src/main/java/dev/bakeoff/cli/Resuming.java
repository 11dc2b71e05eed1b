package dev.bakeoff.cli;

import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.SavedRuns;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.runner.JournalledStudy;
import dev.bakeoff.runner.SpecWriter;
import dev.bakeoff.runner.StudyReader;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.ContenderResults;
import dev.bakeoff.text.BadInput;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Continuing a run by its id, and telling the user how to. */
final class Resuming {
  private static final String TO_EXTEND =
      "An extended run is judged more strictly, and needs more rounds. To extend it";

  /** A suggested time limit allows this many times the estimate, which is rough. */
  private static final double SPARE_TIME = 1.5;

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
    return journal(options).map(journal -> JournalledStudy.resumed(journal, options, studies));
  }

  /** The journal that is to be resumed, if there is one. */
  static Optional<Path> journal(Options options) {
    return options
        .find(StudyOptions.OUT)
        .filter(journal -> options.has(StudyOptions.RESUME) && isJournal(journal.toString()));
  }

  /** How to go on with a bisection whose time ran out, or that has a race in doubt. */
  static String toEndBisection(Run run, Options options, TimeLimit limit) {
    if (limit.isUp()) {
      return "The time limit ran out. To go on"
          + command(run, options, limitsToRepeat(run, options));
    }
    // Under a time limit, a race in doubt may take all that is left.
    boolean capped = !SpecWriter.limitsOf(options).isEmpty();
    String minutes = (long) Math.ceil(4 * limit.spent() / 60) + "m";
    return "To race what is in doubt for longer"
        + command(
            run,
            options,
            capped
                ? List.of("--budget", minutes)
                : List.of(StudyOptions.TIME_LIMIT.flag(), minutes));
  }

  static String afterInterruption(Run run, Options options) {
    return "Interrupted. To go on" + command(run, options, limitsToRepeat(run, options));
  }

  /** The journal has the limits that the run began with, and not those of an extension. */
  private static List<String> limitsToRepeat(Run run, Options options) {
    Map<String, Spec.Limit> limits = SpecWriter.limitsOf(options);
    List<String> flags = new ArrayList<>();
    if (!limits.equals(run.provenance().spec().limits())) {
      limits.forEach((name, limit) -> flags.addAll(List.of(Spec.flag(name), limit.text())));
    }
    return flags;
  }

  /**
   * How to finish a study that its time limit cut short.
   *
   * @param took the seconds that this run took
   */
  static Optional<String> toFinish(Run run, StudyPlan plan, double took) {
    return MoreTime.toFinish(run.cases(), plan.rule().minRounds()).stream()
        .mapToObj(
            needed ->
                "The time limit ran out. To finish the study"
                    + withMoreTime(run, plan.study().options(), took, needed))
        .findFirst();
  }

  /** A resumed run builds everything again, which takes no longer than this whole run did. */
  private static String withMoreTime(Run run, Options options, double took, double needed) {
    double before = Math.max(took, StudyOptions.timeLimit(options));
    double seconds = before + Math.max(before, SPARE_TIME * needed);
    List<String> flags = limitsToRepeat(run, options);
    int old = flags.indexOf(StudyOptions.TIME_LIMIT.flag());
    if (old >= 0) {
      flags.subList(old, old + 2).clear();
    }
    flags.add(StudyOptions.TIME_LIMIT.flag());
    flags.add(
        seconds < 120 ? (long) Math.ceil(seconds) + "s" : (long) Math.ceil(seconds / 60) + "m");
    return command(run, options, flags);
  }

  /** How to add the rounds that should settle the undecided cases, if their number can be told. */
  static Optional<String> toSettle(Run run, Options options, double took) {
    Analysis analysis = Analysis.of(run);
    OptionalDouble needed = MoreTime.toSettle(analysis);
    if (needed.isPresent() && options.has(StudyOptions.TIME_LIMIT)) {
      return Optional.of(TO_EXTEND + withMoreTime(run, options, took, needed.getAsDouble()));
    }
    long mostRounds = 0;
    double mostSeconds = 0;
    boolean capped = false;
    boolean dropped = false;
    for (CaseResult result : analysis.cases()) {
      if (Sentences.isWorthGoingOn(result) && result.header().interleaved()) {
        ContenderResults contenders = result.contenders();
        long more = result.roundsNeededIfExtended();
        double seconds =
            (double) more * contenders.secondsPerRound()
                + contenders.ranked().stream()
                    .flatMap(each -> each.trials().stream())
                    .mapToDouble(Trial::elapsed)
                    .sum();
        mostRounds = Math.max(mostRounds, contenders.rounds() + more);
        mostSeconds = Math.max(mostSeconds, seconds / contenders.ranked().size());
        capped |= result.record().endedBy(Ending.Reason.RUNS);
        dropped |= !contenders.dropped().isEmpty();
      }
    }
    if (mostRounds == 0) {
      return Optional.empty();
    }
    Spec.Limit budget = run.provenance().spec().limits().get(StudyOptions.BUDGET.name());
    mostSeconds = Math.max(mostSeconds, (budget == null ? 0 : budget.amount()) + 1);
    // Among several cases, a budget leaves the settled ones alone, but it cannot lift a limit on
    // rounds. A fixed count would bring the dropped contenders back.
    List<String> limit = new ArrayList<>();
    if (!dropped && (run.cases().size() == 1 || capped)) {
      limit.addAll(List.of("-r", Long.toString(mostRounds)));
    } else {
      limit.addAll(List.of("--budget", (long) Math.ceil(mostSeconds) + "s"));
      if (capped) {
        limit.addAll(List.of("--max-runs", Long.toString(mostRounds)));
      }
    }
    return Optional.of(TO_EXTEND + command(run, options, limit));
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
