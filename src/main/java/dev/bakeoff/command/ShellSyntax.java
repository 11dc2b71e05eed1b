package dev.bakeoff.command;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.process.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds syntax in a command line that will not do what its author most likely meant. */
final class ShellSyntax {

  private ShellSyntax() {}

  /** The patterns are compiled only when a line needs them, which a plain command does not. */
  private static final class Patterns {
    static final Pattern QUOTED = Pattern.compile("(?s)\\\\.|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");
    static final Pattern EXPANSION =
        Pattern.compile("(?<!\\\\)(?:\\$(?:[A-Za-z_]\\w*|\\{[^}]*}|\\()|`)");
    static final Pattern SCRIPT_OPTION =
        Pattern.compile(
            "(?:sh|python[\\d.]*|perl|ruby|node|php)(?:\\s+-\\S+)*\\s+-[a-z]*[cer]\\s+$");
    static final Pattern URL_OR_QUERY = Pattern.compile("(?<=://)[^\\s|;<>$`]+");
    static final Pattern COMMENT_OR_HERE_DOCUMENT =
        Pattern.compile("(?<!\\S)#[^\\n]*|(?s)(?<!<)<<(?!<).*");

    static final String BRACES = "(?<!\\$)\\{[^\\s{}]*(?:,|\\.\\.)[^\\s{}]*}";
    static final String COMMAND_START = "(?:^|[;&|(\\n]|\\b(?:if|while|until|then|do|for)\\s)\\s*";

    static final Pattern ANY_SHELL =
        Pattern.compile(
            String.join(
                "|",
                "[|&;<>]+",
                EXPANSION.pattern(),
                "[*?]",
                "\\[[^\\s\\]]+]",
                BRACES,
                "(?<!\\S)~(?=/|\\s|$)",
                "(?<!\\S)#(?=\\s)",
                "^\\s*[A-Za-z_]\\w*="));

    static final Pattern BASH_ONLY =
        Pattern.compile(
            String.join(
                "|",
                "&>>?|\\|&|<<<|[<>]\\(",
                BRACES,
                "\\$'",
                "(?<![^\\s/])\\*\\*/",
                "\\$\\{?(?:RANDOM|SECONDS|EPOCHREALTIME|EPOCHSECONDS|PIPESTATUS|BASHPID)\\b",
                "\\$\\{\\w+(?:/|\\[|\\^|,|:\\d)",
                "(?<!\\S)\\[ [^\\]]*\\s==(?=\\s)",
                COMMAND_START
                    + "(?<!\\$\\()(?<word>\\[\\[(?=\\s)|(?<!\\$)\\(\\(|echo -n?en?(?=\\s)"
                    + "|(?:source|shopt|declare|let|pushd)(?=\\s))"));
  }

  /** The first doubt about a command or hooks. */
  static Optional<Caveat> caveat(CommandSettings settings) {
    List<String> forced = settings.shell();
    boolean noShell = forced != null && forced.isEmpty();
    Optional<String> unread = noShell ? forAnyShell(settings.command()) : Optional.empty();
    if (unread.isPresent()) {
      return Optional.of(
          CaveatCode.SHELL_SYNTAX.general(
              "No shell runs this command, so the program gets \""
                  + unread.get()
                  + "\" as plain text. Leave out -N (--shell none), or quote it if that is"
                  + " meant."));
    }
    String shell = (forced == null || noShell ? Shell.DEFAULT : forced).get(0);
    boolean throughShell = !noShell && (forced != null || settings.needsShell());
    return Stream.concat(
            Stream.ofNullable(throughShell ? settings.command() : null),
            settings.hooks().commands().values().stream())
        .flatMap(line -> forBashOnly(line).stream())
        .findFirst()
        .filter(syntax -> isDash(shell, settings))
        .map(
            syntax ->
                CaveatCode.SHELL_SYNTAX.general(
                    "Its command or a hook has \""
                        + syntax
                        + "\", which is bash's syntax, but "
                        + shell
                        + " is dash and reads it differently. Use --shell "
                        + (syntax.equals("**/") ? "'bash -O globstar'." : "bash.")));
  }

  /** The first piece of a line that only a shell would act on. */
  static Optional<String> forAnyShell(String line) {
    String bare = Patterns.URL_OR_QUERY.matcher(withoutQuoted(line)).replaceAll("_");
    Matcher match = Patterns.ANY_SHELL.matcher(bare);
    return match.find() ? Optional.of(match.group().strip()) : Optional.empty();
  }

  /** The first piece of a line that bash knows and a plain POSIX shell does not. */
  static Optional<String> forBashOnly(String line) {
    String code = Patterns.COMMENT_OR_HERE_DOCUMENT.matcher(withoutQuoted(line)).replaceAll("");
    Matcher match = Patterns.BASH_ONLY.matcher(code);
    return match.find()
        ? Optional.of(Objects.requireNonNullElse(match.group("word"), match.group()))
        : Optional.empty();
  }

  /**
   * Empties each quoted part, except for the expansions that double quotes allow. Those in a script
   * for another interpreter, as in {@code sh -c "echo $X"}, are that interpreter's business.
   */
  private static String withoutQuoted(String line) {
    return Patterns.QUOTED
        .matcher(line)
        .replaceAll(
            quoted -> {
              if (quoted.group().startsWith("'")) {
                return "'_'";
              }
              Matcher expansion = Patterns.EXPANSION.matcher(quoted.group());
              boolean expands =
                  quoted.group().startsWith("\"")
                      && expansion.find()
                      && !Patterns.SCRIPT_OPTION.matcher(line.substring(0, quoted.start())).find();
              return expands ? Matcher.quoteReplacement("\"" + expansion.group() + "\"") : "_";
            });
  }

  private static boolean isDash(String shell, CommandSettings settings) {
    try {
      Optional<Path> program = Shell.find(shell, settings.directory(), settings.environment());
      return program.isPresent() && program.get().toRealPath().endsWith("dash");
    } catch (IOException gone) {
      return false;
    }
  }
}
