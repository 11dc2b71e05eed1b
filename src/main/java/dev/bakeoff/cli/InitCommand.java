package dev.bakeoff.cli;

import dev.bakeoff.io.Resources;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.runner.StudyReader;
import dev.bakeoff.text.Words;
import java.util.List;

/** {@code bakeoff init}. */
record InitCommand(StudyReader studies) implements Subcommand {
  /** Each has a starter among the resources. */
  enum Form {
    GUARD,
    SUITE,
    COMMANDS,
    FUNCTIONS,
    FORMATS,
    LOAD
  }

  private static final OptionTable TABLE = new OptionTable();
  private static final Option<Boolean> SCHEMA =
      TABLE.add(
          Option.onOff("schema", "Print the JSON Schema of study files instead, for an editor."));

  @Override
  public String name() {
    return "init";
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Print a starter study",
        "Print a commented study file to start from; bakeoff study runs it.",
        "bakeoff init guard > bench.yaml",
        "[FORM]",
        "guard (one command at two revisions), suite (a project's own benchmarks at two"
            + " revisions), or what to compare: commands (the default), functions, formats or"
            + " load.");
  }

  @Override
  public OptionTable options(List<String> words) {
    return TABLE;
  }

  @Override
  public int call(Arguments arguments, Interruption interruption) {
    arguments.requireAtMost(1);
    Form form =
        Words.parse(Form.class, arguments.positionals().stream().findFirst().orElse("commands"));
    System.out.print(
        arguments.options().get(SCHEMA)
            ? studies.schema()
            : Resources.text(InitCommand.class, "starters/" + Words.of(form) + ".yaml"));
    return ExitCode.DONE;
  }
}
