package dev.bakeoff.process;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Starts a program through a line of shell, for what Java cannot set up in a child. */
public final class Prelude {
  /** The start script sets this where the JVM raises the user's limit of open files. */
  public static final String OPEN_FILES_PROPERTY = "bakeoff.userOpenFiles";

  private static final @Nullable Long OPEN_FILES = Long.getLong(OPEN_FILES_PROPERTY);
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

  private Prelude() {}

  /**
   * Wraps a command so that it runs under the user's own limit of open files, not the JVM's raised
   * one. The shell replaces itself with the command, so the process id stays the same.
   */
  public static List<String> withUserLimit(List<String> command, Map<String, String> environment) {
    return OPEN_FILES == null ? command : through("exec \"$@\"", command, environment);
  }

  /** Restores the user's limit of open files, then runs a script with the command as "$@". */
  public static List<String> through(
      String script, List<String> command, Map<String, String> environment) {
    String limit = OPEN_FILES == null ? "" : "ulimit -Sn " + OPEN_FILES + "; ";
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", limit + script, "sh"));
    // dash drops variables whose names are not identifiers.
    List<String> dropped =
        environment.keySet().stream()
            .filter(name -> !IDENTIFIER.matcher(name).matches())
            .map(name -> name + "=" + environment.get(name))
            .toList();
    if (!dropped.isEmpty()) {
      words.addAll(List.of("/usr/bin/env", "--"));
      words.addAll(dropped);
    }
    words.addAll(command);
    return words;
  }
}
