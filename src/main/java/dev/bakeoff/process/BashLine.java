package dev.bakeoff.process;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Edits a line for bash, so that it cannot skip work unseen. A line that cannot be read is left as
 * it is, for bash to say what is wrong with it.
 */
public final class BashLine {
  /** Given the exit codes of a pipeline's stages, it returns that of the last one that failed. */
  private static final String STATUS_FUNCTION =
      "bakeoff_stages() { local failed=0; while (($# > 1)); do"
          + " case $1 in 0 | 141) ;; *) failed=$1 ;; esac; shift; done;"
          + " return $(($1 ? $1 : failed)); }; ";

  private static final Pattern OWN_RULE = Pattern.compile("pipefail|PIPESTATUS");
  private static final int NONE = -1;

  private record Insertion(int at, String text) {}

  /** A quote or a compound command is not closed, or a pipeline lacks a stage. */
  private static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final ShellToken END =
      new ShellToken(ShellToken.Type.OPERATOR, NONE, "", List.of(), List.of());

  private final Iterator<ShellToken> tokens;
  private final List<Insertion> aroundPipelines = new ArrayList<>();

  private BashLine(List<ShellToken> tokens) {
    this.tokens =
        tokens.stream()
            .filter(
                token ->
                    token.type() != ShellToken.Type.COMMENT
                        && token.type() != ShellToken.Type.HERE_DOCUMENT)
            .iterator();
  }

  /**
   * Makes each pipeline fail if any stage does, except one that SIGPIPE ended because a later stage
   * had read enough.
   *
   * <p>Bash's own pipefail has no such exception, and would silently skip {@code next} in {@code
   * seq 1000000 | head -1 && next}. A DEBUG trap could see the stages, but would slow every loop.
   */
  static String failingWithAnyStage(String line) {
    if (!line.contains("|") || OWN_RULE.matcher(line).find()) {
      return line;
    }
    List<Insertion> insertions = new ArrayList<>();
    try {
      for (List<ShellToken> commands : commandsOf(line)) {
        BashLine reader = new BashLine(commands);
        reader.commandsUntil(END.text());
        insertions.addAll(reader.aroundPipelines);
      }
    } catch (Unreadable e) {
      return line;
    }
    StringBuilder edited = new StringBuilder(line);
    insertions.stream()
        .sorted(Comparator.comparingInt(Insertion::at).reversed())
        .forEach(insertion -> edited.insert(insertion.at, insertion.text));
    return insertions.isEmpty() ? line : STATUS_FUNCTION + edited;
  }

  /**
   * Turns {@code >/dev/null} into {@code >/dev/zero}, which discards as cheaply. GNU grep stops at
   * its first match when it sees the former.
   */
  public static String discardingToZero(String line) {
    if (!line.contains("/dev/null")) {
      return line;
    }
    StringBuilder edited = new StringBuilder(line);
    for (List<ShellToken> commands : commandsOf(line)) {
      for (int i = 1; i < commands.size(); i++) {
        ShellToken file = commands.get(i);
        if (commands.get(i - 1).redirectsOutput() && file.is("/dev/null")) {
          edited.replace(file.start(), file.end(), "/dev/zero");
        }
      }
    }
    return edited.toString();
  }

  /** The tokens of the line itself, and those of each substitution in it. */
  private static List<List<ShellToken>> commandsOf(String line) {
    return ShellToken.withSubstitutions(ShellLexer.tokens(line)).toList();
  }

  /** What to add to the exit code of a line that failed, since its cause is easily overlooked. */
  public static String hintOnFailure(List<String> shellWords) {
    return shellWords.get(shellWords.size() - 1).startsWith(STATUS_FUNCTION)
        ? " (a pipeline fails if any stage does; write { STAGE || true; } for one that may)"
        : "";
  }

  private ShellToken next() {
    ShellToken token = tokens.hasNext() ? tokens.next() : END;
    if (!token.isClosed() || endsInLoneBackslash(token)) {
      throw new Unreadable();
    }
    return token;
  }

  /** At the end of a line it is text, but it would escape whatever was put after it. */
  private static boolean endsInLoneBackslash(ShellToken token) {
    return token.pieces().stream()
        .anyMatch(
            piece -> piece.quoting() == ShellToken.Quoting.BARE && piece.text().endsWith("\\"));
  }

  /** Reads commands up to one of the closing tokens, and returns that token. */
  private ShellToken commandsUntil(String... closers) {
    int start = NONE;
    int end = NONE;
    boolean piped = false;
    boolean awaitsStage = false;
    // Bash takes a word such as "done" for a keyword only where a command could start.
    boolean keywordsCount = true;
    while (true) {
      ShellToken token = next();
      boolean closes = token.is(closers) && (keywordsCount || !token.is("}", "fi", "done", "esac"));
      if (token.is("|", "|&") && start == NONE) {
        throw new Unreadable();
      } else if (token.is("|", "|&") || (awaitsStage && token.is("\n"))) {
        piped = true;
        awaitsStage = true;
        keywordsCount = true;
      } else if (closes
          || token.is(";", "\n", "&&", "||", "&")
          || (keywordsCount && token.is("then", "elif", "else", "do", "!"))) {
        // Nothing waits for a pipeline in the background, and braces would change its $!.
        if (piped && !token.is("&")) {
          enclose(start, end, awaitsStage);
        }
        if (closes) {
          return token;
        }
        start = NONE;
        piped = false;
        keywordsCount = true;
      } else if (token.is("", ")", ";;") || (keywordsCount && token.is("}", "fi", "done"))) {
        throw new Unreadable();
      } else {
        start = start == NONE ? token.start() : start;
        ShellToken last = keywordsCount ? restOfCompound(token) : token;
        end = last.end();
        awaitsStage = false;
        // A function's body follows its parentheses, and "then" may follow a compound command.
        keywordsCount =
            last.end() != token.end()
                || token.text().matches("(?s)\\(\\(.*|[^=]*\\(\\s*\\)")
                || (keywordsCount && token.is("time"));
      }
    }
  }

  private void enclose(int start, int end, boolean lacksLastStage) {
    if (lacksLastStage) {
      throw new Unreadable();
    }
    aroundPipelines.add(new Insertion(start, "{ "));
    aroundPipelines.add(new Insertion(end, "; bakeoff_stages \"${PIPESTATUS[@]}\"; } "));
  }

  /** If the token opens a compound command, reads all of that. Returns the last token read. */
  private ShellToken restOfCompound(ShellToken token) {
    return switch (token.text()) {
      case "(" -> commandsUntil(")");
      case "{" -> commandsUntil("}");
      case "if" -> commandsUntil("fi");
      case "while", "until" -> commandsUntil("done");
      case "for", "select" -> {
        next();
        yield commandsUntil("done");
      }
      case "function" -> next();
      case "[[" -> wordsUntil("]]");
      case "case" -> restOfCase();
      default -> token;
    };
  }

  private ShellToken restOfCase() {
    ShellToken last = wordsUntil("in");
    while (!last.is("esac")) {
      last = wordsUntil(")", "esac");
      if (last.is(")")) {
        last = commandsUntil(";;", ";&", ";;&", "esac");
      }
    }
    return last;
  }

  private ShellToken wordsUntil(String... closers) {
    while (true) {
      ShellToken token = next();
      if (token.is(closers)) {
        return token;
      }
      if (token.is("")) {
        throw new Unreadable();
      }
    }
  }
}
