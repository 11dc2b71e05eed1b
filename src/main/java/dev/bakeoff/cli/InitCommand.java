package dev.bakeoff.cli;

import dev.bakeoff.io.Resources;
import dev.bakeoff.study.StudySchema;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code bakeoff init}. */
@Command(
    description = "Print a commented study file to start from.",
    footer = "  bakeoff init > study.yaml")
final class InitCommand implements Subcommand {
  @Option(
      names = "--schema",
      description = "Print the JSON Schema of study files instead, for an editor.")
  boolean schema;

  @Override
  public int call(Invocation invocation) {
    System.out.print(
        schema
            ? StudySchema.of(StudyCommand.studyFlags())
            : Resources.text(InitCommand.class, "starter.yaml"));
    return ExitCode.DONE;
  }
}
