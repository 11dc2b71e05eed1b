package dev.bakeoff.cli;

import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.runner.Kinds;
import java.util.ArrayList;
import java.util.List;

/** Keeps the command on a run's page true when a report or a resumed run judges it anew. */
final class Rejudging {
  private Rejudging() {}

  /**
   * The run, with the report's flags laid over the command line that measured it.
   *
   * @param reportLine with its secrets masked
   * @param reportTable the options of {@code reportLine}
   */
  static Run noted(Run run, List<String> reportLine, OptionTable reportTable) {
    Provenance origin = run.provenance();
    return Kinds.ALL.stream()
        .filter(kind -> kind.name().equals(run.study().kind()))
        .findFirst()
        .map(kind -> OptionTable.of(Kinds.studyFileOptions(), kind.options()))
        .map(table -> laidOver(origin.commandLine(), table, FlagUse.all(reportLine, reportTable)))
        .map(line -> new Run(run.study(), origin.askedBy(line), run.cases()))
        .orElse(run);
  }

  private static List<String> laidOver(List<String> line, OptionTable table, List<FlagUse> report) {
    List<String> known = table.withFlags().stream().map(Option::flag).toList();
    List<String> added = new ArrayList<>();
    List<FlagUse> kept = new ArrayList<>(FlagUse.all(line, table));
    for (FlagUse use : report) {
      Option<?> option = use.option();
      if (option != null && known.contains(option.flag()) && !option.is(Option.Trait.OUTPUT_FILE)) {
        kept.removeIf(old -> replaces(use, option, old));
        added.addAll(use.words());
      }
    }
    List<String> words = new ArrayList<>();
    kept.forEach(use -> words.addAll(use.words()));
    words.addAll(words.contains("--") ? words.indexOf("--") : words.size(), added);
    return words;
  }

  /** A flag that repeats, such as {@code --accept}, adds to its earlier uses. */
  private static boolean replaces(FlagUse use, Option<?> option, FlagUse old) {
    return old.option() != null
        && old.option().flag().equals(option.flag())
        && (!option.is(Option.Trait.REPEATS) || subject(old).equals(subject(use)));
  }

  /** The value up to any colon, which for {@code --metric} is the metric's name. */
  private static String subject(FlagUse use) {
    return String.join("=", use.words()).replaceFirst("^[^=]*=", "").replaceFirst(":.*", "");
  }
}
