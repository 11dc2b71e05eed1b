package dev.bakeoff.cli;

import dev.bakeoff.cli.Arguments.Phrase;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Keeps true the command that a run's page shows, in the words that its user typed. It is only for
 * people to read and repeat.
 */
final class ShownCommand {
  private static final Usage NO_HELP = new Usage("", "", "", "", "");

  private ShownCommand() {}

  /** The run of pooled shards, whose command is that of the whole study. */
  static Run ofWholeStudy(Run pooled) {
    return edited(
        pooled,
        (table, phrases) -> phrases.removeIf(each -> StudyOptions.SHARD.equals(each.option())));
  }

  /** The run with the flags by which a report or a resumed run judges it anew. */
  static Run judgedBy(Run run, List<Phrase> flags, Masker masker) {
    List<Phrase> judging = flags.stream().filter(ShownCommand::judges).toList();
    if (judging.isEmpty()) {
      return run;
    }
    return edited(
        run,
        (table, phrases) -> {
          List<Phrase> added =
              judging.stream()
                  .filter(each -> table.named(nameOf(each)).isPresent())
                  .map(each -> new Phrase(each.option(), masker.mask(each.words())))
                  .toList();
          phrases.removeIf(old -> added.stream().anyMatch(each -> replaces(each, old)));
          boolean endsFlags =
              !phrases.isEmpty() && phrases.get(phrases.size() - 1).words().get(0).equals("--");
          phrases.addAll(phrases.size() - (endsFlags ? 1 : 0), added);
        });
  }

  private static boolean judges(Phrase phrase) {
    Option<?> option = phrase.option();
    return option != null
        && !option.is(Option.Trait.OUTPUT_FILE)
        && !option.equals(StudyOptions.RESUME);
  }

  /** A flag that repeats, such as {@code --accept}, adds to its earlier uses. */
  private static boolean replaces(Phrase added, Phrase old) {
    Option<?> option = added.option();
    return option != null
        && option.name().equals(nameOf(old))
        && (!option.is(Option.Trait.REPEATS) || subject(old).equals(subject(added)));
  }

  private static String nameOf(Phrase phrase) {
    return Optional.ofNullable(phrase.option()).map(Option::name).orElse("");
  }

  /** The value up to any colon, which for {@link TrialOptions#METRIC} is the metric's name. */
  private static String subject(Phrase phrase) {
    return String.join("=", phrase.words()).replaceFirst("^[^=]*=", "").replaceFirst(":.*", "");
  }

  /** Other tools' results have no command to edit, and neither has a run that code started. */
  private static Run edited(Run run, BiConsumer<OptionTable, List<Phrase>> edit) {
    List<String> typed = run.provenance().commandLine();
    Optional<OptionTable> table = Kinds.named(run.study().kind()).map(StudyCommand::optionsFor);
    if (table.isEmpty() || typed.isEmpty()) {
      return run;
    }
    List<Phrase> phrases;
    try {
      phrases = new ArrayList<>(new ArgumentParser("", NO_HELP, table.get()).phrases(typed));
    } catch (BadInput ofAnotherRelease) {
      return run;
    }
    edit.accept(table.get(), phrases);
    List<String> words = phrases.stream().flatMap(each -> each.words().stream()).toList();
    return new Run(run.study(), run.provenance().askedBy(words), run.cases());
  }
}
