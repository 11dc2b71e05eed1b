package dev.bakeoff.cli;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.journal.LocalNotes;
import dev.bakeoff.journal.SavedRuns;
import dev.bakeoff.journal.Settings;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.Sentences;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.text.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Continuing a run by its id, and telling the user how to. */
final class Resuming {
  private static final String RESUME = StudyOptions.RESUME.flag();
  private static final String OUT = StudyOptions.OUT.flag();

  private Resuming() {}

  /**
   * The command line with {@code --resume ID} written out as {@code --out JOURNAL --resume}. If it
   * has only flags, they are laid over the run's own command line.
   *
   * @param tableOf gives the options of a command line
   */
  static List<String> spelledOut(List<String> typed, Function<List<String>, OptionTable> tableOf) {
    List<String> words = new ArrayList<>();
    // A value after "=" is set apart, so that the rest need know only one spelling.
    typed.forEach(
        word ->
            words.addAll(
                word.matches("(--out=|--resume=(?!(true|false)$)).+")
                    ? List.of(word.split("=", 2))
                    : List.of(word)));
    int resume = words.indexOf(RESUME);
    int out = words.indexOf(OUT);
    int named = out >= 0 ? out + 1 : resume + 1;
    if (resume < 0
        || named >= words.size()
        || (words.contains("--") && words.indexOf("--") < resume)) {
      return typed;
    }
    Path given = Path.of(words.get(named));
    boolean isId =
        SavedRuns.looksLikeId(words.get(named))
            && (out < 0 || SavedRuns.withId(words.get(named)).isPresent());
    if (out < 0 && !isId && !isJournal(given)) {
      return typed;
    }
    Path journal = isId ? SavedRuns.locate(given) : given;
    words.remove(named);
    words.removeAll(List.of(RESUME, OUT));
    List<String> command = words;
    if (isJournal(journal)) {
      Provenance run = JournalReader.readHeader(journal).provenance();
      command = laidOver(run, words, tableOf).orElse(words);
    } else if (!isId) {
      return typed;
    }
    List<String> spelled = new ArrayList<>(command);
    spelled.addAll(
        spelled.contains("--") ? spelled.indexOf("--") : spelled.size(),
        List.of(OUT, journal.toString(), RESUME));
    return spelled;
  }

  private static boolean isJournal(Path file) {
    try {
      return Files.isRegularFile(file)
          && !JournalReader.readHeader(file).provenance().commandLine().isEmpty();
    } catch (BadInput e) {
      return false;
    }
  }

  /** Empty if {@code words} say more than how long to measure and how to report. */
  private static Optional<List<String>> laidOver(
      Provenance run, List<String> words, Function<List<String>, OptionTable> tableOf) {
    boolean namesSubcommand =
        !words.isEmpty() && words.get(0).matches("run|study|functions|formats|load");
    List<String> flags = words.subList(namesSubcommand ? 1 : 0, words.size());
    List<FlagUse> uses = FlagUse.all(flags, Kinds.sharedOptions());
    Set<String> replaced = new HashSet<>(List.of(OUT, RESUME));
    for (FlagUse use : uses) {
      if (use.option() == null
          || !(use.option().is(Option.Role.REPORT)
              || Settings.LIMITS.contains(use.option().flag()))) {
        if (uses.stream().allMatch(each -> each.option() != null)) {
          throw new BadInput(
              use.words().get(0)
                  + " cannot change when a run is resumed; leave it out, or start a new run");
        }
        return Optional.empty();
      }
      // A new limit takes the place of all the old ones, since any of those would hold it back.
      replaced.addAll(
          Settings.LIMITS.contains(use.option().flag())
              ? Settings.LIMITS
              : List.of(use.option().flag()));
    }
    requireRepeatable(run);
    List<String> command = new ArrayList<>();
    List<String> earlier = LocalNotes.commandLine(run);
    for (FlagUse use : FlagUse.all(earlier, tableOf.apply(earlier))) {
      if (use.option() == null || !replaced.contains(use.option().flag())) {
        command.addAll(use.words());
      }
    }
    command.addAll(command.contains("--") ? command.indexOf("--") : command.size(), flags);
    return Optional.of(command);
  }

  private static void requireRepeatable(Provenance run) {
    if (hasSecret(run)) {
      throw new BadInput(
          "the command of the run "
              + run.shortId()
              + " has a secret, which its journal does not keep; repeat the command, and add"
              + " --resume "
              + run.shortId());
    }
    String directory = SavedRuns.withId(run.id()).map(SavedRuns.Entry::directory).orElse(null);
    if (directory != null && !directory.equals(Path.of("").toAbsolutePath().toString())) {
      throw new BadInput(
          "the run "
              + run.shortId()
              + " was started in another folder; first cd "
              + Shell.join(List.of(directory)));
    }
  }

  private static boolean hasSecret(Provenance run) {
    return LocalNotes.commandLine(run).stream().anyMatch(word -> word.contains(Masker.MASK));
  }

  static String afterInterruption(Run run, Arguments arguments) {
    List<String> limits = new ArrayList<>();
    // An extension's limits are not those that the journal's command line has.
    if (arguments.settings().changesLimitsOf(run.provenance())) {
      for (String flag : Settings.LIMITS) {
        arguments
            .settings()
            .byFlag()
            .getOrDefault(flag, List.of())
            .forEach(value -> limits.addAll(List.of(flag, value)));
      }
    }
    return "Interrupted. To go on" + command(run, arguments, limits);
  }

  /** How to add the rounds that should settle the undecided cases, if their number can be told. */
  static Optional<String> toSettle(Run run, Arguments arguments) {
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
    String budget = run.provenance().settings().getOrDefault("--budget", "0s");
    mostSeconds = Math.max(mostSeconds, Settings.amount("--budget", budget) + 1);
    // Among several cases, a budget leaves the settled ones alone, but it cannot lift a limit on
    // rounds.
    List<String> limit =
        run.cases().size() == 1 || capped
            ? List.of("-r", Long.toString(mostRounds))
            : List.of("--budget", (long) Math.ceil(mostSeconds) + "s");
    return Optional.of(
        "An extended run is judged more strictly, and needs more rounds. To extend it"
            + command(run, arguments, limit));
  }

  private static String command(Run run, Arguments arguments, List<String> limits) {
    Provenance origin = run.provenance();
    // Without a state folder to note it in, a run is known only by its journal.
    String name =
        SavedRuns.withId(origin.id()).isPresent()
            ? origin.shortId()
            : arguments.options().find(StudyOptions.OUT).map(Path::toString).orElse(origin.id());
    String flags = Shell.join(Stream.concat(Stream.of(RESUME, name), limits.stream()).toList());
    return hasSecret(origin) ? ", repeat the command with:\n  " + flags : ":\n  bakeoff " + flags;
  }
}
