package dev.bakeoff.process;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.text.BadInput;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Splits command lines as a POSIX shell does, and tells which ones need a real shell. */
public final class Shell {
  /**
   * With these flags bash reads neither ~/.bashrc nor $BASH_ENV, and takes over no exported
   * function or option. Those would be timed, and could change what a command means.
   */
  public static final List<String> DEFAULT =
      List.of(
          find("bash", Path.of(""), Map.of()).map(Path::toString).orElse("/bin/bash"),
          "--norc",
          "-p");

  private static final String METACHARACTERS = "|&;<>()$`*?[{\n";
  private static final String SPECIAL_AT_START = "~#!";
  private static final Pattern ASSIGNMENT = Pattern.compile("(?s)\\s*[A-Za-z_]\\w*=.*");

  private Shell() {}

  /** A command line's words, and whether a shell would do more than split it. */
  private record Parsed(List<String> words, boolean special, boolean unclosed) {}

  public static List<String> split(String line) {
    Parsed parsed = parse(line);
    if (parsed.unclosed || parsed.words.isEmpty()) {
      throw new BadInput(
          "the command '" + line + "' " + (parsed.unclosed ? "has an unclosed quote" : "is empty"));
    }
    return parsed.words;
  }

  /** The words, as far as splitting can tell them. Any line is accepted. */
  public static List<String> words(String line) {
    return parse(line).words;
  }

  /**
   * Whether the line needs a real shell. With {@code builtLater}, a path that does not exist yet is
   * assumed to be a program that a hook will build.
   */
  public static boolean isNeeded(
      String line, Path directory, Map<String, String> environment, boolean builtLater) {
    Parsed parsed = parse(line);
    if (parsed.special
        || parsed.unclosed
        || parsed.words.isEmpty()
        || ASSIGNMENT.matcher(line).matches()) {
      return true;
    }
    String program = parsed.words.get(0);
    return !(builtLater && program.contains("/"))
        && find(program, directory, environment).isEmpty();
  }

  /** The words that run a line in a shell. In bash, a stage that fails then fails its pipeline. */
  public static List<String> through(List<String> shell, String line) {
    List<String> words = new ArrayList<>(shell);
    words.addAll(List.of("-c", isBash(shell) ? BashLine.failingWithAnyStage(line) : line));
    return words;
  }

  public static boolean isBash(List<String> shell) {
    return !shell.isEmpty() && new File(shell.get(0)).getName().equals("bash");
  }

  /** Looks a program up as a child in this folder, with these extra variables, would. */
  public static Optional<Path> find(
      String program, Path directory, Map<String, String> environment) {
    String path =
        environment.getOrDefault(
            "PATH", requireNonNullElse(System.getenv("PATH"), "/usr/bin:/bin"));
    for (String folder :
        program.contains("/") ? new String[] {""} : path.split(File.pathSeparator, -1)) {
      try {
        Path candidate = directory.toAbsolutePath().resolve(folder).resolve(program);
        if (Files.isExecutable(candidate) && Files.isRegularFile(candidate)) {
          return Optional.of(candidate);
        }
      } catch (InvalidPathException e) {
        // The JVM cannot turn this name into a path, though a shell may still find it.
      }
    }
    return Optional.empty();
  }

  /** Refuses a flag whose program {@link #find} does not find. */
  public static void require(
      String flag, String program, Path directory, Map<String, String> environment) {
    if (find(program, directory, environment).isEmpty()) {
      throw new BadInput(flag + ": " + program + " is not found, or is not executable");
    }
  }

  /** Words as a line that a shell reads back as the same words. zsh would expand a leading "=". */
  public static String join(List<String> words) {
    return words.stream()
        .map(
            word ->
                word.matches("(?!=)[\\w@%+=:,./-]+")
                    ? word
                    : "'" + word.replace("'", "'\\''") + "'")
        .collect(joining(" "));
  }

  private static Parsed parse(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean inWord = false;
    boolean special = false;
    char quote = 0;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
        special |= c == '\n';
        if (inWord) {
          words.add(word.toString());
        }
        word.setLength(0);
        inWord = false;
        continue;
      }
      if (c == '\\'
          && i + 1 < line.length()
          && (quote == 0 || (quote == '"' && "\\\"$`\n".indexOf(line.charAt(i + 1)) >= 0))) {
        if (line.charAt(++i) == '\n') {
          continue;
        }
        word.append(line.charAt(i));
      } else if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
        quote = quote == 0 ? c : 0;
      } else {
        special |=
            quote == 0
                ? METACHARACTERS.indexOf(c) >= 0 || (!inWord && SPECIAL_AT_START.indexOf(c) >= 0)
                : quote == '"' && (c == '$' || c == '`');
        word.append(c);
      }
      inWord = true;
    }
    if (inWord) {
      words.add(word.toString());
    }
    return new Parsed(words, special, quote != 0);
  }
}
