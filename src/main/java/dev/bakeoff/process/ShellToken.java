package dev.bakeoff.process;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A word, an operator or a comment of a command line, as {@link ShellLexer} found it.
 *
 * @param text the token as it is written, from {@code start} on
 * @param pieces the parts of a word, which differ in how they are quoted
 * @param substitutions the tokens of each {@code $(...)}, {@code <(...)} or pair of backquotes in a
 *     word
 */
public record ShellToken(
    Type type, int start, String text, List<Piece> pieces, List<List<ShellToken>> substitutions) {
  private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_]\\w*\\+?=");

  public enum Type {
    WORD,
    /** What stands between commands or around them, such as {@code &&} or a line break. */
    OPERATOR,
    /** Such as {@code 2>}. Its file is the next token. */
    REDIRECTION,
    /**
     * The lines that follow a command with {@code <<END}, up to and with the one that ends them.
     */
    HERE_DOCUMENT,
    COMMENT
  }

  public enum Quoting {
    BARE,
    /** In single quotes, or after a backslash. */
    LITERAL,
    DOUBLE,
    /** In {@code $'...'}. Its text still has the escapes, which {@link DollarQuote} reads. */
    DOLLAR,
    /** Marks the end of a word whose quote or bracket is never closed. It has no text. */
    UNCLOSED
  }

  /**
   * A part of a word that is quoted in one way.
   *
   * @param text without the quotes around it
   * @param expands whether a shell would replace it, as it does {@code $HOME}
   */
  public record Piece(Quoting quoting, String text, boolean expands) {
    String value() {
      return quoting == Quoting.DOLLAR ? DollarQuote.text(text) : text;
    }

    private boolean needsShell() {
      return switch (quoting) {
        case BARE -> expands || text.chars().anyMatch(c -> "$*?[{".indexOf(c) >= 0);
        case DOUBLE -> expands || text.contains("$");
        case LITERAL -> false;
        case DOLLAR, UNCLOSED -> true;
      };
    }
  }

  public int end() {
    return start + text.length();
  }

  /** Whether it is written as one of these. A quoted word is thus never taken for a keyword. */
  public boolean is(String... any) {
    return List.of(any).contains(text);
  }

  /** A word without its quotes. Whatever a shell would expand stays as it is written. */
  public String value() {
    return pieces.stream().map(Piece::value).collect(joining());
  }

  public boolean isClosed() {
    return pieces.stream().noneMatch(piece -> piece.quoting == Quoting.UNCLOSED);
  }

  /** False if {@code $'...'} spells a zero, or bytes that are not UTF-8. */
  boolean isText() {
    return pieces.stream()
        .allMatch(piece -> piece.quoting != Quoting.DOLLAR || DollarQuote.isText(piece.text));
  }

  /** Whether it has the form {@code NAME=value}. */
  boolean isAssignment() {
    return ASSIGNMENT.matcher(text).lookingAt();
  }

  /** Whether it sends output to the file that the next token names. */
  boolean redirectsOutput() {
    return type == Type.REDIRECTION && !text.contains("<");
  }

  /** False only if bash would hand {@link #value} to the program as one argument. */
  boolean needsShell() {
    // Bash also expands the tilde in an argument such as of=~/image.
    return type != Type.WORD
        || text.startsWith("~")
        || text.startsWith("!")
        || (isAssignment() && (text.contains("=~") || text.contains(":~")))
        || pieces.stream().anyMatch(Piece::needsShell);
  }

  /** These tokens, and after them those of their substitutions, to any depth. */
  static Stream<List<ShellToken>> withSubstitutions(List<ShellToken> tokens) {
    return Stream.concat(
        Stream.of(tokens),
        tokens.stream()
            .flatMap(token -> token.substitutions.stream())
            .flatMap(ShellToken::withSubstitutions));
  }
}
