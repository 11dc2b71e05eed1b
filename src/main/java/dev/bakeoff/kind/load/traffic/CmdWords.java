package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a command that was copied for Windows, whose quoting has nothing in common with bash's.
 * cmd takes the carets away, and then curl splits the line by the rules of Microsoft's C.
 */
final class CmdWords {
  private static final Pattern CMD_VARIABLE = Pattern.compile("%(?!\\p{XDigit}{2})[A-Za-z_]\\w*%");

  /** Browsers double each backslash for cmd, though only those before a quote need it. */
  private static final Pattern DOUBLED_BACKSLASH =
      Pattern.compile("(\\^\\\\)\\1(?!(?:\\^\\\\)*+\\^?\")");

  /** Before a letter or a digit, a caret is only an escape if it parts that from a percent sign. */
  private static final Pattern CARET =
      Pattern.compile("(?s)(?:(?<=%)\\^|\\^(?!\\w))(?:\\r?\\n\\r?)?(.)");

  private static final Pattern CMD_PIECE =
      Pattern.compile("(?s)(?<space>\\s++)|(?<slashes>\\\\*+)\"|\\\\++|[^\\s\"\\\\]++");

  private CmdWords() {}

  static List<String> of(String text) {
    if (CMD_VARIABLE.matcher(text).find()) {
      throw CurlWords.needsShell("%NAME%");
    }
    String line = CARET.matcher(DOUBLED_BACKSLASH.matcher(text).replaceAll("$1")).replaceAll("$1");
    List<String> words = new ArrayList<>();
    boolean inWord = false;
    boolean quoted = false;
    Matcher piece = CMD_PIECE.matcher(line);
    for (int at = 0; piece.find(at); ) {
      at = piece.end();
      String content = piece.group();
      if (piece.group("slashes") != null) {
        int slashes = piece.group("slashes").length();
        boolean isDoubled = slashes % 2 == 0 && quoted && line.startsWith("\"", at);
        boolean isText = slashes % 2 == 1 || isDoubled;
        content = "\\".repeat(slashes / 2) + (isText ? "\"" : "");
        quoted ^= !isText;
        at += isDoubled ? 1 : 0;
      }
      boolean separates = piece.group("space") != null && !quoted;
      if (!separates) {
        words.add((inWord ? words.remove(words.size() - 1) : "") + content);
      }
      inWord = !separates;
    }
    if (quoted) {
      throw new BadInput("a quote is never closed");
    }
    return words;
  }
}
