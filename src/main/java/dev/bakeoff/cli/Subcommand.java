package dev.bakeoff.cli;

import java.util.List;
import picocli.CommandLine.Model.CommandSpec;

/** One of Bakeoff's commands; picocli fills in its fields. */
interface Subcommand {
  /** Adds the flags that annotations cannot express. */
  default void customise(CommandSpec spec, List<String> words) {}

  /** Returns the exit code. */
  int call(Invocation invocation);
}
