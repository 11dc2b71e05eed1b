package dev.bakeoff.load.traffic;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Splits a copied command as its shell would, but refuses whatever would make a shell run
 * something.
 */
final class CurlWords {
  private static final Pattern POSIX_PIECE =
      Pattern.compile(
          "(?s)(?<space>(?:\\s|\\\\\\r"
              + "?\\n"
              + ")++)|\\$'(?<ansi>(?:[^'\\\\]++|\\\\.)*+)'|'(?<single>[^']*+)'"
              + "|\"(?<double>(?:[^\"\\\\]++|\\\\.)*+)\"|\\\\(?<escaped>.)|(?<bare>[^\\s'\"\\\\$`|;<>()]++)");
  private static final Pattern WINDOWS_PIECE =
      Pattern.compile("(?s)(\\s++)|\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^\\s\"]++)");
  private static final Pattern ANSI_ESCAPE =
      Pattern.compile(
          "(?s)\\\\(?:[xu](?<hex>(?<=x)\\p{XDigit}{1,2}|\\p{XDigit}{1,4})|(?<octal>[0-7]{1,3})|(?<other>.))");
  private static final Pattern EXPANSION =
      Pattern.compile("(?s)(?:[^\\\\$`]++|\\\\.|\\$(?![\\w({]))*+[$`].*");

  private CurlWords() {}

  static List<String> of(String command) {
    String text = command.strip().replaceFirst("^\\$ +", "").replaceFirst("\\s*;$", "");
    boolean forWindows = text.matches("(?s)curl(\\.exe)? +(\\^\".*|[^']*\\^\\r?\\n.*)");
    return forWindows ? ofWindows(text) : ofPosix(text);
  }

  private static List<String> ofPosix(String text) {
    List<String> words = new ArrayList<>();
    Matcher piece = POSIX_PIECE.matcher(text);
    boolean inWord = false;
    for (int at = 0; at < text.length(); at = piece.end()) {
      if (!piece.region(at, text.length()).lookingAt() || (!inWord && text.charAt(at) == '&')) {
        throw text.charAt(at) == '\'' || text.charAt(at) == '"'
            ? new BadInput("a quote is never closed")
            : needsShell(text.substring(at));
      }
      if (piece.group("space") == null) {
        words.add((inWord ? words.remove(words.size() - 1) : "") + content(piece));
      }
      inWord = piece.group("space") == null;
    }
    return words;
  }

  private static BadInput needsShell(String from) {
    return new BadInput(
        "'"
            + Text.cut(Text.printable(from), 30)
            + "' needs a shell, and the command is never run; for a variable, write {env.NAME}");
  }

  private static String content(Matcher piece) {
    if (piece.group("ansi") != null) {
      return ANSI_ESCAPE
          .matcher(piece.group("ansi"))
          .replaceAll(escape -> Matcher.quoteReplacement(character(escape)));
    }
    String quoted = piece.group("double");
    if (quoted != null) {
      if (EXPANSION.matcher(quoted).matches()) {
        throw needsShell(piece.group());
      }
      return quoted.replaceAll("\\\\(?:\\n|([\"\\\\$`]))", "$1");
    }
    return Stream.of("single", "escaped", "bare")
        .map(piece::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }

  private static String character(MatchResult escape) {
    if (escape.group(3) == null) {
      return Character.toString(
          escape.group(1) != null
              ? Integer.parseInt(escape.group(1), 16)
              : Integer.parseInt(escape.group(2), 8));
    }
    int known = "nrtbf'\"\\".indexOf(escape.group(3));
    return known < 0 ? escape.group() : "\n\r\t\b\f'\"\\".substring(known, known + 1);
  }

  /**
   * cmd.exe takes the carets away, and then curl itself splits the line at spaces outside quotes.
   */
  private static List<String> ofWindows(String text) {
    String line = text.replaceAll("(?s)\\^(?:\\r?\\n\\r?)?(.)", "$1");
    List<String> words = new ArrayList<>();
    boolean inWord = false;
    for (Matcher piece = WINDOWS_PIECE.matcher(line);
        piece.find();
        inWord = piece.group(1) == null) {
      if (piece.group(1) == null) {
        String content =
            piece.group(2) != null
                ? piece.group(2).replaceAll("\\\\([\"\\\\])", "$1")
                : piece.group(3);
        words.add((inWord ? words.remove(words.size() - 1) : "") + content);
      }
    }
    return words;
  }
}
