package dev.bakeoff.cli;

import dev.bakeoff.cli.Arguments.Phrase;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.ExplainOptions;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.Shell;
import dev.bakeoff.report.Display;
import dev.bakeoff.runner.GateRequest;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.runner.ReportOptions;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The command that a run's page shows, in the words that its user typed. It is only for people to
 * read and repeat, and this is the only class that edits it.
 */
final class ShownCommand {
  private final OptionTable table;
  private final List<Phrase> phrases;

  private ShownCommand(Run run) {
    table =
        Kinds.named(run.study().kind())
            .map(StudyCommand::optionsFor)
            .orElseGet(() -> new ReportCommand().options(List.of()));
    phrases = new ArrayList<>(split(run.provenance().commandLine()));
  }

  private List<Phrase> split(List<String> words) {
    try {
      return new ArgumentParser(table).phrases(words);
    } catch (BadInput ofAnotherRelease) {
      return List.of(new Phrase(null, words));
    }
  }

  /** The run of pooled shards, whose command is that of the whole study. */
  static Run ofWholeStudy(Run pooled) {
    ShownCommand command = new ShownCommand(pooled);
    command.drop(StudyOptions.SHARD::equals);
    return new Run(pooled.study(), pooled.provenance().askedBy(command.words()), pooled.cases());
  }

  /**
   * The command that measures a run again, and judges it as it is judged now.
   *
   * @param judging the flags that {@code report} or {@code --resume} was given
   */
  static Display.Command toRepeat(Run run, List<Phrase> judging, Masker masker) {
    if (run.provenance().commandLine().isEmpty()) {
      return Display.Command.NONE;
    }
    ShownCommand command = new ShownCommand(run);
    // Release 0.1.0 recorded no gate, and a resumed run may have another than it began with.
    if (run.provenance().spec().isRecorded()) {
      Options gate = GateRequest.asOptions(run.study().gate());
      command.drop(GateRequest.OPTIONS::contains);
      command.add(command.split(gate.where(gate::has).asFlags()));
    }
    // The command of other tools' results is the report's own, which has these flags already.
    if (!run.study().kind().equals(StudyHeader.IMPORT)) {
      command.judgeBy(judging, masker);
    }
    command.dropWhatWouldNotRunAgain();
    if (run.bisection() != null) {
      // Each race has its own number of rounds, and the range comes before the subcommand.
      return new Display.Command(command.words(), command.firstArgumentAfter(2));
    }
    if (run.cases().stream().anyMatch(CaseRecord::extended)) {
      command.drop(option -> option.is(Option.Role.LIMIT));
      command.add(command.split(List.of("-r", Integer.toString(mostRounds(run)))));
    }
    return new Display.Command(command.words(), command.firstArgumentAfter(0));
  }

  /**
   * What {@code bakeoff bisect} takes after its range, to measure as a run did; empty if it could
   * not. A bisection chooses its own rounds, and the site adds the filter for one case.
   */
  static List<String> toBisect(Run run) {
    List<String> typed = run.provenance().commandLine();
    boolean takesRevisions =
        !typed.isEmpty()
            && Kinds.named(run.study().kind())
                .filter(
                    kind ->
                        typed.get(0).equals("study")
                            || kind.options().options().contains(StudyOptions.GIT_REV))
                .isPresent();
    if (!takesRevisions || typed.get(0).equals(BisectCommand.NAME)) {
      return List.of();
    }
    ShownCommand command = new ShownCommand(run);
    command.dropWhatWouldNotRunAgain();
    command.drop(GateRequest.OPTIONS::contains);
    command.drop(StudyCommand::isOwn);
    command.drop(option -> option.is(Option.Role.LIMIT) || option.is(Option.Trait.OUTPUT_FILE));
    command.drop(
        List.of(
                StudyOptions.GIT_REV,
                StudyOptions.SHARD,
                StudyOptions.SHARD_BY,
                ExplainOptions.IF_TRIPPED,
                ReportOptions.TITLE,
                ReportOptions.FILTER)
            ::contains);
    // A bisection races commits in the same rounds.
    command.phrases.removeIf(
        each -> TrialOptions.ORDER.equals(each.option()) && subject(each).equals("blocks"));
    return command.words();
  }

  /** A run's flags with their values, or else its other words, but for where results went. */
  static List<String> typed(Run run, boolean flags) {
    ShownCommand command = new ShownCommand(run);
    command.dropWhatWouldNotRunAgain();
    command.drop(
        option -> option.is(Option.Trait.OUTPUT_FILE) || option.equals(ReportOptions.TITLE));
    return command.phrases.stream()
        .filter(each -> (each.option() != null) == flags)
        .flatMap(each -> flags ? Stream.of(each.words()) : each.words().stream().map(List::of))
        .map(words -> Text.printable(Shell.join(words)))
        .toList();
  }

  private void judgeBy(List<Phrase> flags, Masker masker) {
    List<Phrase> added = new ArrayList<>();
    for (Phrase flag : flags) {
      // The report has its own options of some names, and others that no study takes.
      Optional.ofNullable(flag.option())
          .flatMap(option -> table.named(option.name()))
          .filter(option -> !option.is(Option.Trait.OUTPUT_FILE))
          .ifPresent(option -> added.add(new Phrase(option, masker.mask(flag.words()))));
    }
    phrases.removeIf(old -> added.stream().anyMatch(each -> replaces(each, old)));
    add(added);
  }

  /**
   * A flag that repeats, such as {@code --accept}, adds to its earlier uses. A gate's new limits,
   * though, take the place of all the old ones.
   */
  private static boolean replaces(Phrase added, Phrase old) {
    Option<?> option = added.option();
    return option != null
        && option.equals(old.option())
        && (!option.is(Option.Trait.REPEATS)
            || option.equals(ReportOptions.FAIL_IF_WORSE)
            || subject(old).equals(subject(added)));
  }

  /** The value up to any colon, which for {@link TrialOptions#METRIC} is the metric's name. */
  private static String subject(Phrase phrase) {
    return String.join("=", phrase.words()).replaceFirst("^[^=]*=", "").replaceFirst(":.*", "");
  }

  /**
   * A journal may not be written twice, the style may hide the report, and the reader may lack the
   * folder of an export.
   */
  private void dropWhatWouldNotRunAgain() {
    drop(List.of(StudyOptions.OUT, StudyOptions.RESUME, ReportOptions.STYLE)::contains);
    phrases.removeIf(
        each ->
            each.option() != null
                && each.option().is(Option.Trait.OUTPUT_FILE)
                && each.words().stream().anyMatch(word -> word.contains("/")));
  }

  private static int mostRounds(Run run) {
    return run.cases().stream()
        .flatMap(record -> record.trials().stream())
        .mapToInt(Trial::round)
        .max()
        .orElse(1);
  }

  private void drop(Predicate<Option<?>> unwanted) {
    phrases.removeIf(each -> each.option() != null && unwanted.test(each.option()));
  }

  /** Flags go last, but before a "--" that ends them. */
  private void add(List<Phrase> flags) {
    boolean ended =
        !phrases.isEmpty() && phrases.get(phrases.size() - 1).words().get(0).equals("--");
    phrases.addAll(phrases.size() - (ended ? 1 : 0), flags);
  }

  private List<String> words() {
    return phrases.stream().flatMap(each -> each.words().stream()).toList();
  }

  /** The place of the first word after the subcommand that belongs to no flag, or -1. */
  private int firstArgumentAfter(int subcommand) {
    int place = 0;
    for (Phrase phrase : phrases) {
      for (String word : phrase.words()) {
        if (place > subcommand && phrase.option() == null && !word.startsWith("-")) {
          return place;
        }
        place++;
      }
    }
    return -1;
  }
}
