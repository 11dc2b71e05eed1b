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
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns a command line into the words that run it, through a shell only if it needs one. */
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

  private Shell() {}

  /** The arguments of a line that no shell runs. */
  public static List<String> split(String line) {
    List<ShellToken> words = ShellLexer.words(line);
    if (words.isEmpty() || !words.stream().allMatch(ShellToken::isClosed)) {
      throw new BadInput(
          "the command '" + line + "' " + (words.isEmpty() ? "is empty" : "has an unclosed quote"));
    }
    if (!words.stream().allMatch(ShellToken::isText)) {
      throw new BadInput(
          "the command '" + line + "' has bytes in $'...' that only a shell can pass on");
    }
    return words.stream().map(ShellToken::value).toList();
  }

  /** Like {@link #split}, but any line is accepted. */
  public static List<String> words(String line) {
    return ShellLexer.words(line).stream().map(ShellToken::value).toList();
  }

  /**
   * The words that may name a program or a file that the line reads. A quoted word or a
   * here-document may be a script, as in {@code sh -c './prog x'}, so its own words count too.
   */
  public static List<String> namesIn(String line) {
    return textsReadBy(line)
        .flatMap(text -> Stream.concat(Stream.of(text), textsReadBy(text)))
        .filter(name -> !name.isEmpty() && !name.contains("\n"))
        .distinct()
        .toList();
  }

  private static Stream<String> textsReadBy(String line) {
    return ShellToken.withSubstitutions(ShellLexer.tokens(line))
        .flatMap(
            tokens ->
                IntStream.range(0, tokens.size())
                    .filter(i -> i == 0 || !comesBeforeOutput(tokens.get(i - 1)))
                    .mapToObj(tokens::get))
        .map(token -> token.type() == ShellToken.Type.HERE_DOCUMENT ? token.text() : token.value());
  }

  /** Compilers and bundlers name their output with these flags. */
  private static boolean comesBeforeOutput(ShellToken token) {
    return token.redirectsOutput() || token.is("-o") || token.text().matches("--out[^=]*");
  }

  /**
   * Whether the line needs a real shell. With {@code builtLater}, a path that does not exist yet is
   * assumed to be a program that a hook will build.
   */
  public static boolean isNeeded(
      String line, Path directory, Map<String, String> environment, boolean builtLater) {
    List<ShellToken> tokens = ShellLexer.tokens(line);
    if (tokens.isEmpty()
        || tokens.get(0).isAssignment()
        || tokens.stream().anyMatch(ShellToken::needsShell)) {
      return true;
    }
    String program = tokens.get(0).value();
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

  /** The file or folder that a word names, if there is one. The word may be any text. */
  public static Optional<Path> fileNamed(String word, Path directory) {
    File file =
        word.startsWith("/") ? new File(word) : new File(directory.toAbsolutePath().toFile(), word);
    return file.exists() ? Optional.of(file.toPath()) : Optional.empty();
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
}
