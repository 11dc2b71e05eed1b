package dev.bakeoff.cli;

import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.SavedRuns;
import dev.bakeoff.model.CaseRecord;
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
import dev.bakeoff.report.Advice;
import dev.bakeoff.runner.JournalledStudy;
import dev.bakeoff.runner.SpecWriter;
import dev.bakeoff.runner.StudyReader;
import dev.bakeoff.stats.Analysis;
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
  /** A suggested time limit allows this many times the estimate, which is rough. */
  private static final double SPARE_TIME = 1.5;

  private Resuming() {}

  /** Whether a word is a run's id or its journal. */
  static boolean namesRun(String word) {
    return SavedRuns.looksLikeId(word) || word.matches("\\S+\\.jsonl") || isJournal(word);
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
      Path journal = SavedRuns.locate(Path.of(run));
      if (!Files.exists(journal)) {
        throw new BadInput("--resume: there is no journal " + journal);
      }
      return options.with(StudyOptions.OUT, journal);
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
    List<CaseRecord> cases = run.cases();
    if (cases.stream().noneMatch(each -> each.endedBy(Ending.Reason.CUT_SHORT))) {
      return Optional.empty();
    }
    double usual = secondsPerTrial(cases).orElse(0);
    double needed = 0;
    for (CaseRecord each : cases.stream().filter(record -> !record.finished()).toList()) {
      long trials = (long) plan.rule().minRounds() * each.header().contenders().size();
      needed +=
          Math.max(0, trials - each.trials().size()) * secondsPerTrial(List.of(each)).orElse(usual);
    }
    // A resumed run builds everything again, which takes no longer than this whole run did.
    Options options = plan.study().options();
    double before = Math.max(took, StudyOptions.timeLimit(options));
    List<String> flags = limitsToRepeat(run, options);
    int old = flags.indexOf(StudyOptions.TIME_LIMIT.flag());
    if (old >= 0) {
      flags.subList(old, old + 2).clear();
    }
    flags.add(StudyOptions.TIME_LIMIT.flag());
    flags.add(Advice.Time.atLeast(before + Math.max(before, SPARE_TIME * needed)).asFlag());
    return Optional.of(
        "The time limit ran out. To finish the study" + command(run, options, flags));
  }

  private static OptionalDouble secondsPerTrial(List<CaseRecord> cases) {
    return cases.stream()
        .flatMap(each -> each.trials().stream())
        .mapToDouble(Trial::elapsed)
        .average();
  }

  /**
   * The command that follows the report's advice. Blocks that are added later would drift apart.
   */
  static Optional<String> toSettle(Analysis analysis, Options options) {
    return Advice.of(analysis)
        .filter(advice -> analysis.cases().stream().allMatch(each -> each.header().interleaved()))
        .map(advice -> "To go on" + command(analysis.run(), options, advice.flags()));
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
