package dev.bakeoff.runner;

import dev.bakeoff.kind.command.CommandKind;
import dev.bakeoff.kind.format.FormatKind;
import dev.bakeoff.kind.function.FunctionKind;
import dev.bakeoff.kind.load.LoadKind;
import dev.bakeoff.kind.suite.SuiteKind;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ExplainOptions;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.StudyOptions;
import java.util.List;
import java.util.Optional;

/** The table of kinds. Adding one is a package and a line here. */
public final class Kinds {
  /** The first is the default, on a command line and in a study file. */
  public static final List<ContenderKind> ALL =
      List.of(
          new CommandKind(), new FunctionKind(), new SuiteKind(), new FormatKind(), new LoadKind());

  private Kinds() {}

  public static Optional<ContenderKind> named(String name) {
    return ALL.stream().filter(kind -> kind.name().equals(name)).findFirst();
  }

  /** The options that a study has whatever its kind, those of its report included. */
  public static OptionTable sharedOptions() {
    return OptionTable.of(StudyOptions.TABLE, ExplainOptions.TABLE, ReportOptions.TABLE);
  }

  /** The options that a study file sets at its top. */
  public static OptionTable studyFileOptions() {
    OptionTable table = sharedOptions();
    table.add(StudyOptions.GIT_REV);
    table.add(StudyOptions.OVERLAY);
    return table;
  }
}
