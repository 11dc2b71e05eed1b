package dev.bakeoff.kind.command;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.process.ShellLexer;
import dev.bakeoff.process.ShellToken;
import dev.bakeoff.process.ShellToken.Quoting;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds shell syntax in a command that no shell runs, so that the program gets it as text. */
final class ShellSyntax {
  /** Stands for quoted text. It is no part of any syntax, nor of a variable's name. */
  private static final String QUOTED = "'";

  private ShellSyntax() {}

  /** The patterns are compiled only when a line needs them, which a plain command does not. */
  private static final class Patterns {
    /**
     * Of the expansions, $1 and its like are left out, since they are more often awk's or sed's.
     */
    static final Pattern EXPANSION = Pattern.compile("\\$(?:[A-Za-z_]\\w*|\\{(?:\\w+})?|\\()|`");

    static final Pattern SCRIPT_OPTION =
        Pattern.compile(
            "(?:sh|python[\\d.]*|perl|ruby|node|php)(?:\\s+-\\S+)*\\s+-[a-z]*[cer]\\s+$");
    static final Pattern URL_OR_QUERY = Pattern.compile("(?<=://)[^\\s|;<>$`]+");
    static final Pattern GLOB = Pattern.compile("[*?]|\\[[^\\s\\]]+]");

    static final Pattern ANY_SHELL =
        Pattern.compile(
            String.join(
                "|",
                "[|&;<>]+",
                EXPANSION.pattern(),
                "(?<!\\$)\\{[^\\s{}]*(?:,|\\.\\.)[^\\s{}]*}",
                "(?<!\\S)~(?=/|\\s|$)",
                "(?<!\\S)#(?=\\s)",
                "^\\s*[A-Za-z_]\\w*="));
  }

  static Optional<Caveat> caveat(CommandSettings settings) {
    if (!List.of().equals(settings.shell())) {
      return Optional.empty();
    }
    return find(settings.command(), settings.directory())
        .map(
            syntax ->
                CaveatCode.SHELL_SYNTAX.general(
                    "No shell runs this command, so the program gets \""
                        + syntax
                        + "\" as plain text. Leave out -N (--shell none), or quote it if that is"
                        + " meant."));
  }

  /** A piece of the line that a shell in this folder would act on. */
  static Optional<String> find(String line, Path directory) {
    List<String> words =
        ShellLexer.words(line).stream()
            .map(word -> Patterns.URL_OR_QUERY.matcher(withoutQuoted(word, line)).replaceAll("_"))
            .toList();
    Matcher match = Patterns.ANY_SHELL.matcher(String.join(" ", words));
    return match.find()
        ? Optional.of(match.group().strip())
        : words.stream().filter(word -> matchesFiles(word, directory)).findFirst();
  }

  /** A shell, too, passes on a pattern that matches no file, such as a.*b for grep. */
  private static boolean matchesFiles(String word, Path directory) {
    Matcher glob = Patterns.GLOB.matcher(word);
    if (!glob.find()) {
      return false;
    }
    int from = word.lastIndexOf('/', glob.start()) + 1;
    String namePattern = word.substring(from).split("/", -1)[0];
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(directory.resolve(word.substring(0, from)), namePattern)) {
      return files.iterator().hasNext();
    } catch (IOException | IllegalArgumentException noSuchFolderOrNoGlob) {
      return false;
    }
  }

  /**
   * Hides each quoted piece, except for the expansions that double quotes allow. Those in a script
   * for another interpreter, as in {@code sh -c "echo $X"}, are that interpreter's business.
   */
  private static String withoutQuoted(ShellToken word, String line) {
    boolean isScript = Patterns.SCRIPT_OPTION.matcher(line.substring(0, word.start())).find();
    return word.pieces().stream()
        .map(
            piece ->
                piece.quoting() == Quoting.BARE || (piece.expands() && !isScript)
                    ? piece.text()
                    : QUOTED)
        .collect(joining());
  }
}
