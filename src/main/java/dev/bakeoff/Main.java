package dev.bakeoff;

import dev.bakeoff.cli.Application;
import dev.bakeoff.study.YamlStudies;

/** The entry point. It joins the command line and the study files, which do not know each other. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(Application.run(arguments, new YamlStudies()));
  }
}
