package dev.bakeoff.process;

import dev.bakeoff.process.ShellToken.Piece;
import dev.bakeoff.process.ShellToken.Quoting;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Cuts a command line into tokens. It is the only code that knows how a shell quotes, and it
 * accepts any text: a word that is never closed runs to the end, and says so.
 */
public final class ShellLexer {
  private static final Pattern OPERATOR =
      Pattern.compile(";;&|;;|;&|&&|\\|[|&]?|[&;\\n)]|\\((?!\\(|\\s*\\))");
  private static final Pattern REDIRECTION =
      Pattern.compile("&>>?|\\d*+(?:<<[<-]?|<[>&]|>[>&|]|[<>](?!\\())");

  /** A whole variable, or only the start of a longer expansion. */
  private static final Pattern EXPANSION =
      Pattern.compile("\\$(?:[A-Za-z_]\\w*+|\\{\\w++}|[-\\d@*#?$!({\\[])|`");

  private final String line;

  /** False for a line that no shell will run, in which only quotes and blanks mean anything. */
  private final boolean forBash;

  private final Queue<String> hereDocumentEnds = new ArrayDeque<>();
  private int at;

  private ShellLexer(String line, int from, boolean forBash) {
    this.line = line;
    this.at = from;
    this.forBash = forBash;
  }

  /** The tokens that bash sees. */
  public static List<ShellToken> tokens(String line) {
    return new ShellLexer(line, 0, true).tokensToEnd();
  }

  /**
   * The words of a line that no shell will run. Only blanks part them, so that an operator, a
   * comment or the inside of a substitution is bare text.
   */
  public static List<ShellToken> words(String line) {
    return new ShellLexer(line, 0, false).tokensToEnd();
  }

  private List<ShellToken> tokensToEnd() {
    List<ShellToken> tokens = new ArrayList<>();
    while (skipBlanks()) {
      addToken(tokens);
    }
    return tokens;
  }

  /** Reads up to the parenthesis that closes a substitution, or to the end if there is none. */
  private List<ShellToken> tokensOfSubstitution() {
    List<ShellToken> tokens = new ArrayList<>();
    // A pattern of a case ends in a parenthesis too, which closes nothing.
    Deque<String> open = new ArrayDeque<>();
    while (skipBlanks() && !(open.isEmpty() && isAt(")"))) {
      boolean startsCommand = tokens.isEmpty() || comesBeforeCommand(last(tokens));
      boolean lacksPatterns = !tokens.isEmpty() && last(tokens).is("in");
      addToken(tokens);
      ShellToken token = last(tokens);
      if (token.is("(") || (startsCommand && token.is("case"))) {
        open.push(token.text());
      } else if ("case".equals(open.peek())
          ? token.is("esac") && (startsCommand || lacksPatterns)
          : token.is(")")) {
        open.poll();
      }
    }
    return tokens;
  }

  private static boolean comesBeforeCommand(ShellToken token) {
    return token.type() == ShellToken.Type.OPERATOR
        || token.type() == ShellToken.Type.HERE_DOCUMENT
        || token.is("{", "!", "if", "then", "elif", "else", "while", "until", "do", "time");
  }

  private static ShellToken last(List<ShellToken> tokens) {
    return tokens.get(tokens.size() - 1);
  }

  /** Returns whether anything is left. */
  private boolean skipBlanks() {
    while (at < line.length() && (isBlank(line.charAt(at)) || isAt("\\\n"))) {
      at += isAt("\\\n") ? 2 : 1;
    }
    return at < line.length();
  }

  private boolean isBlank(char c) {
    return c == ' ' || c == '\t' || (c == '\n' && !forBash);
  }

  private void addToken(List<ShellToken> tokens) {
    int start = at;
    if (forBash && isAt("#")) {
      skipTo('\n');
      tokens.add(since(start, ShellToken.Type.COMMENT));
    } else if (forBash && skip(REDIRECTION)) {
      tokens.add(since(start, ShellToken.Type.REDIRECTION));
    } else if (forBash && skip(OPERATOR)) {
      tokens.add(since(start, ShellToken.Type.OPERATOR));
      if (last(tokens).is("\n")) {
        addHereDocuments(tokens);
      }
    } else {
      ShellToken word = new Word().read();
      if (!tokens.isEmpty() && opensHereDocument(last(tokens))) {
        hereDocumentEnds.add(word.value());
      }
      tokens.add(word);
    }
  }

  private ShellToken since(int start, ShellToken.Type type) {
    return new ShellToken(type, start, line.substring(start, at), List.of(), List.of());
  }

  private static boolean opensHereDocument(ShellToken token) {
    return token.type() == ShellToken.Type.REDIRECTION && token.text().matches("\\d*<<-?");
  }

  private void addHereDocuments(List<ShellToken> tokens) {
    while (!hereDocumentEnds.isEmpty()) {
      int start = at;
      String end = Pattern.quote(hereDocumentEnds.remove());
      skip(Pattern.compile("(?smd).*?(?:^\\t*" + end + "$\\n?|\\z)"));
      tokens.add(since(start, ShellToken.Type.HERE_DOCUMENT));
    }
  }

  /** One word, while it is being read. */
  private final class Word {
    private final List<Piece> pieces = new ArrayList<>();
    private final List<List<ShellToken>> substitutions = new ArrayList<>();
    private boolean closed = true;

    ShellToken read() {
      int start = at;
      while (at < line.length() && !isAtEnd()) {
        readUnquoted();
      }
      if (!closed) {
        pieces.add(new Piece(Quoting.UNCLOSED, "", false));
      }
      return new ShellToken(
          ShellToken.Type.WORD, start, line.substring(start, at), pieces, substitutions);
    }

    private boolean isAtEnd() {
      char c = line.charAt(at);
      return isBlank(c) || (forBash && "\n;&|)<>".indexOf(c) >= 0 && !isAt("<(") && !isAt(">("));
    }

    private void readUnquoted() {
      if (skip("'")) {
        int start = at;
        skipTo('\'');
        pieces.add(new Piece(Quoting.LITERAL, line.substring(start, at), false));
        close("'");
      } else if (skip("$'")) {
        int start = at;
        skipToUnescaped("'");
        pieces.add(new Piece(Quoting.DOLLAR, line.substring(start, at), false));
        close("'");
      } else if (skip("\"")) {
        while (at < line.length() && !isAt("\"")) {
          readPiece(Quoting.DOUBLE);
        }
        // Without this piece, nothing would show that a word such as a"" has quotes.
        pieces.add(new Piece(Quoting.DOUBLE, "", false));
        close("\"");
      } else {
        readPiece(Quoting.BARE);
      }
    }

    /** Reads an escape, an expansion or a stretch of plain text. */
    private void readPiece(Quoting quoting) {
      int start = at;
      if (isAtEscape(quoting)) {
        at += 1 + Character.charCount(line.codePointAt(at + 1));
        if (line.charAt(start + 1) != '\n') {
          pieces.add(new Piece(Quoting.LITERAL, line.substring(start + 1, at), false));
        }
      } else if (skip(EXPANSION)
          || (forBash && quoting == Quoting.BARE && (skip("(") || skip("<(") || skip(">(")))) {
        if (forBash) {
          skipRestOf(line.substring(start, at));
        }
        pieces.add(new Piece(quoting, line.substring(start, at), true));
      } else {
        do {
          at++;
        } while (at < line.length() && isAtPlainText(quoting));
        pieces.add(new Piece(quoting, line.substring(start, at), false));
      }
    }

    private boolean isAtEscape(Quoting quoting) {
      return isAt("\\")
          && at + 1 < line.length()
          && (quoting == Quoting.BARE || "\\\"$`\n".indexOf(line.charAt(at + 1)) >= 0);
    }

    private boolean isAtPlainText(Quoting quoting) {
      return quoting == Quoting.DOUBLE
          ? "\"$`".indexOf(line.charAt(at)) < 0 && !isAtEscape(quoting)
          : "\\\"$`'(){}<>".indexOf(line.charAt(at)) < 0 && !isAtEnd();
    }

    private void skipRestOf(String opening) {
      if (opening.equals("`")) {
        int start = at;
        skipToUnescaped("`");
        substitutions.add(new ShellLexer(line.substring(0, at), start, true).tokensToEnd());
        close("`");
      } else if (opening.equals("${")) {
        skipInside("}");
      } else if (opening.equals("(") || (opening.equals("$(") && isAt("("))) {
        // These parentheses hold arithmetic, an array or a pattern, and so no commands.
        skipInside(")");
      } else if (opening.endsWith("(")) {
        substitutions.add(tokensOfSubstitution());
        close(")");
      }
    }

    private void skipInside(String closer) {
      int outside = pieces.size();
      while (at < line.length() && !isAt(closer)) {
        if (closer.equals("}") && isAt("(")) {
          // A parenthesis in ${x:-(} or ${x#(} is text, and needs no partner.
          at++;
        } else {
          readUnquoted();
        }
      }
      pieces.subList(outside, pieces.size()).clear();
      close(closer);
    }

    private void close(String closer) {
      closed &= skip(closer);
    }
  }

  private void skipTo(char end) {
    int found = line.indexOf(end, at);
    at = found < 0 ? line.length() : found;
  }

  private void skipToUnescaped(String end) {
    while (at < line.length() && !isAt(end)) {
      at = Math.min(line.length(), at + (isAt("\\") ? 2 : 1));
    }
  }

  private boolean isAt(String text) {
    return line.startsWith(text, at);
  }

  private boolean skip(String text) {
    boolean found = isAt(text);
    at += found ? text.length() : 0;
    return found;
  }

  private boolean skip(Pattern pattern) {
    Matcher match = pattern.matcher(line).region(at, line.length());
    boolean found = match.lookingAt();
    at = found ? match.end() : at;
    return found;
  }
}
