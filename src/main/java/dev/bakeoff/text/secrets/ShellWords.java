package dev.bakeoff.text.secrets;

import java.util.Optional;

/**
 * Reads values in a text as a shell reads words, with their quotes and backslashes. The text may be
 * prose or a log, so a quote that is never closed only ends the word.
 */
final class ShellWords {
  private static final char NO_QUOTE = 0;

  /** How a single quote is written inside single quotes. */
  private static final String NESTED_SINGLE = "'\\''";

  /** After a closing quote these are punctuation, as in {@code f(password='x', user='y')}. */
  private static final String PUNCTUATION = ",)]}/>:";

  private final String text;
  private int scanned;
  private char openQuote = NO_QUOTE;

  /**
   * A word's place, without any quotes around the whole of it.
   *
   * @param value what a program would be given
   */
  record Word(int start, int end, String value) {}

  ShellWords(String text) {
    this.text = text;
  }

  /**
   * The word from {@code start} up to white space or one of {@code stops}. Calls must go from left
   * to right, so that the text is scanned for quotes only once.
   */
  Optional<Word> at(int start, String stops) {
    char enclosing = enclosingQuote(start);
    String nested = enclosing == '"' ? "\\\"" : NESTED_SINGLE;
    if (enclosing != NO_QUOTE && text.startsWith(nested, start)) {
      int from = start + nested.length();
      int end = closing(nested, from);
      if (end >= 0) {
        return Optional.of(new Word(from, end, text.substring(from, end)));
      }
    }
    return read(start, stops, enclosing);
  }

  private Optional<Word> read(int start, String stops, char enclosing) {
    StringBuilder value = new StringBuilder();
    int at = start;
    boolean afterQuote = false;
    while (at < text.length() && !endsWord(text.charAt(at), stops, afterQuote)) {
      char next = text.charAt(at);
      if (isQuote(next)) {
        boolean closesEnclosing = next == enclosing && at > start;
        int end = closesEnclosing ? -1 : closing(String.valueOf(next), at + 1);
        if (end < 0) {
          break;
        }
        String inside = text.substring(at + 1, end);
        value.append(next == '"' ? inside.replaceAll("\\\\([\"\\\\$`])", "$1") : inside);
        at = end + 1;
      } else {
        at += escapesNext(at) ? 2 : 1;
        value.append(text.charAt(at - 1));
      }
      afterQuote = isQuote(next);
    }
    if (at == start) {
      return Optional.empty();
    }
    int quote = afterQuote && text.charAt(start) == text.charAt(at - 1) ? 1 : 0;
    return Optional.of(new Word(start + quote, at - quote, value.toString()));
  }

  private static boolean endsWord(char next, String stops, boolean afterQuote) {
    return Character.isWhitespace(next)
        || stops.indexOf(next) >= 0
        || (afterQuote && PUNCTUATION.indexOf(next) >= 0);
  }

  private static boolean isQuote(char character) {
    return character == '\'' || character == '"';
  }

  private boolean escapesNext(int at) {
    return text.charAt(at) == '\\'
        && at + 1 < text.length()
        && "\r\n".indexOf(text.charAt(at + 1)) < 0;
  }

  /** Where the quote next stands on this line; -1 if it does not. */
  private int closing(String quote, int from) {
    for (int at = from; at < text.length() && text.charAt(at) != '\n'; at++) {
      if (text.startsWith(quote, at)) {
        return at;
      }
      if (quote.equals("\"") && escapesNext(at)) {
        at++;
      }
    }
    return -1;
  }

  /** The quote that is open at a position, as one is at the X of {@code curl 'h?token=X'}. */
  private char enclosingQuote(int position) {
    for (; scanned < position; scanned++) {
      char next = text.charAt(scanned);
      if (next == '\n' || (next == openQuote && isQuote(next))) {
        openQuote = NO_QUOTE;
      } else if (openQuote != '\'' && escapesNext(scanned)) {
        scanned++;
      } else if (openQuote == NO_QUOTE && isQuote(next) && !isApostrophe(scanned)) {
        openQuote = next;
      }
    }
    return openQuote;
  }

  private boolean isApostrophe(int at) {
    return text.charAt(at) == '\'' && at > 0 && Character.isLowerCase(text.charAt(at - 1));
  }
}
