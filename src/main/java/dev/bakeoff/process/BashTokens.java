package dev.bakeoff.process;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a line of bash into words and operators. A redirection counts as a part of a word. */
final class BashTokens {
  private static final Pattern BLANKS_AND_COMMENT =
      Pattern.compile("(?:[ \\t]|\\\\\\n)*+(?:#[^\\n]*+)?");
  private static final Pattern OPERATOR =
      Pattern.compile(";;&|;;|;&|&&|\\|[|&]?|&(?!>)|[;\\n)]|\\((?!\\(|\\s*\\))|\\z");
  private static final Pattern WORD_END = Pattern.compile("[ \\t\\n;|)]|&(?!>)|\\z");
  private static final Pattern LITERAL =
      Pattern.compile("(?s)\\$'(?:[^'\\\\]|\\\\.)*+'|'[^']*+'|<<<|<>|[<>]&|>\\|");
  private static final Pattern TO_NULL = Pattern.compile(">[ \\t]*/dev/null(?![^\\s;&|)`<>])");
  private static final Pattern HERE_DOCUMENT =
      Pattern.compile("<<-?[ \\t]*((?:'[^']*+'|\"[^\"]*+\"|[^\\s;&|()<>])++)");
  private static final Pattern SUBSTITUTION = Pattern.compile("\\$\\((?!\\()");
  private static final Pattern PROCESS_SUBSTITUTION = Pattern.compile("[<>]\\(");

  /** A quote or a compound command is not closed. */
  static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  /** Its text is empty at the end of the line. */
  record Token(String text, int start, int end) {
    boolean is(String... any) {
      return List.of(any).contains(text);
    }
  }

  private final String line;
  private final Consumer<String> commandsUntil;
  private final Queue<String> hereDocumentEnds = new ArrayDeque<>();
  private final List<MatchResult> outputsToNull = new ArrayList<>();
  private boolean inBackquotes;
  private int at;

  /** {@code commandsUntil} must read the commands of a substitution, up to the token given. */
  BashTokens(String line, Consumer<String> commandsUntil) {
    this.line = line;
    this.commandsUntil = commandsUntil;
  }

  /** The redirections of output to /dev/null so far. */
  List<MatchResult> outputsToNull() {
    return outputsToNull;
  }

  Token next() {
    skip(BLANKS_AND_COMMENT);
    int start = at;
    if (closesBackquotes()) {
      at++;
    } else if (!skip(OPERATOR)) {
      while (!closesBackquotes() && !here(WORD_END).lookingAt()) {
        skipPartOfWord();
      }
    }
    Token token = new Token(line.substring(start, at), start, at);
    while (token.is("\n") && !hereDocumentEnds.isEmpty()) {
      skip(Pattern.compile("(?sm).*?^\\t*" + Pattern.quote(hereDocumentEnds.remove()) + "$\\n?"));
    }
    return token;
  }

  private boolean closesBackquotes() {
    return inBackquotes && line.startsWith("`", at);
  }

  private void skipPartOfWord() {
    Matcher toNull = here(TO_NULL);
    Matcher hereDocument = here(HERE_DOCUMENT);
    if (toNull.lookingAt()) {
      outputsToNull.add(toNull.toMatchResult());
      at = toNull.end();
    } else if (hereDocument.lookingAt()) {
      hereDocumentEnds.add(hereDocument.group(1).replaceAll("['\"\\\\]", ""));
      at = hereDocument.end();
    } else if (skip(PROCESS_SUBSTITUTION)) {
      commandsUntil.accept(")");
    } else {
      skipUnquoted();
    }
  }

  /** Parentheses here hold arithmetic, an array or a pattern, and so no commands. */
  private void skipUnquoted() {
    if (skip("\"")) {
      skipUntil("\"", this::skipExpansion);
    } else if (skip("(")) {
      skipUntil(")", this::skipUnquoted);
    } else if (!skip(LITERAL)) {
      skipExpansion();
    }
  }

  /** Skips what is special even between double quotes, or else one character. */
  private void skipExpansion() {
    if (skip(SUBSTITUTION)) {
      commandsUntil.accept(")");
    } else if (skip("`")) {
      inBackquotes = true;
      commandsUntil.accept("`");
      inBackquotes = false;
    } else if (skip("${")) {
      skipUntil("}", this::skipUnquoted);
    } else {
      at += line.startsWith("\\", at) ? 2 : 1;
      if (at > line.length()) {
        throw new Unreadable();
      }
    }
  }

  private void skipUntil(String end, Runnable skipOne) {
    while (!skip(end)) {
      skipOne.run();
    }
  }

  private boolean skip(String text) {
    boolean found = line.startsWith(text, at);
    at += found ? text.length() : 0;
    return found;
  }

  private boolean skip(Pattern pattern) {
    Matcher match = here(pattern);
    boolean found = match.lookingAt();
    at = found ? match.end() : at;
    return found;
  }

  private Matcher here(Pattern pattern) {
    return pattern.matcher(line).region(at, line.length());
  }
}
