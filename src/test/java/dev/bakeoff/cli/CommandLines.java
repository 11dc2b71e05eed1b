package dev.bakeoff.cli;

import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Shell;
import dev.bakeoff.runner.Kinds;
import dev.bakeoff.study.YamlStudies;

/** Parses command lines as Bakeoff does, without running them. */
final class CommandLines {
  private CommandLines() {}

  static Arguments parse(String line) {
    return new Subcommands(new YamlStudies()).parse(Shell.split(line)).orElseThrow();
  }

  /** The line starts with the name of a kind. */
  static StudySpec spec(String line) {
    Arguments arguments = parse(line);
    ContenderKind kind =
        Kinds.ALL.stream().filter(each -> line.startsWith(each.name())).findFirst().orElseThrow();
    Arguments own = kind.hasOneSubject() ? arguments.keepingDashes() : arguments;
    return StudySpec.ofCommandLine(kind, own.positionals(), own.options());
  }
}
