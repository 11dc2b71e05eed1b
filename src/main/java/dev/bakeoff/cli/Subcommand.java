package dev.bakeoff.cli;

import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.BadInput;
import java.util.List;

/** One of Bakeoff's commands. */
interface Subcommand {
  String name();

  Usage usage();

  /** Its options. Only {@code study} needs the words that follow it to tell which they are. */
  OptionTable options(List<String> words);

  /** The study that the arguments describe. Only a subcommand that measures has one. */
  default StudySpec study(Arguments arguments) {
    throw new BadInput(name() + " measures nothing, so it cannot be bisected");
  }

  /** Returns the exit code. */
  int call(Arguments arguments, Interruption interruption);
}
