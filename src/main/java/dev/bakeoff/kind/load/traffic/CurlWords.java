package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Splits a copied command as bash or cmd would, but refuses whatever would make a shell run or look
 * up something. The words have one character for each byte, since bash can spell any byte.
 */
final class CurlWords {
  private static final Pattern BASH_PIECE =
      Pattern.compile(
          "(?s)(?<space>\\s++)|(?<continued>\\\\\\r?\\n)"
              + "|\\$'(?<ansi>(?:[^'\\\\]++|\\\\.)*+)'|'(?<single>[^']*+)'"
              + "|\"(?<double>(?:[^\"\\\\]++|\\\\.)*+)\"|\\\\(?<escaped>.)"
              + "|(?<bare>[^\\s'\"\\\\$`|;<>()]++)");
  private static final Pattern ANSI_ESCAPE =
      Pattern.compile(
          "(?s)\\\\(x\\p{XDigit}{1,2}|u\\p{XDigit}{1,4}|U\\p{XDigit}{1,8}|[0-7]{1,3}|c.|.)");
  private static final Pattern EXPANSION =
      Pattern.compile("(?s)(?:[^\\\\$`]++|\\\\.|\\$(?![\\w({]))*+[$`].*");

  /** Only a command for cmd has a caret that opens a quote, escapes one or ends a line. */
  private static final Pattern FOR_CMD =
      Pattern.compile("[^']*?(?:\\s\\^\"|\\^\\\\\\^\"|\\^\\r?\\n)");

  private static final Pattern MAY_BE_FOR_CMD = Pattern.compile("\\^[%&{]|\\^\\\\[\\[{]");
  private static final Pattern CMD_VARIABLE = Pattern.compile("%(?!\\p{XDigit}{2})[A-Za-z_]\\w*%");

  /** Browsers double each backslash for cmd, though only those before a quote need it. */
  private static final Pattern DOUBLED_BACKSLASH =
      Pattern.compile("(\\^\\\\)\\1(?!(?:\\^\\\\)*+\\^?\")");

  /** Before a letter or a digit, a caret is only an escape if it parts that from a percent sign. */
  private static final Pattern CARET =
      Pattern.compile("(?s)(?:(?<=%)\\^|\\^(?!\\w))(?:\\r?\\n\\r?)?(.)");

  private static final Pattern CMD_PIECE =
      Pattern.compile("(?s)(?<space>\\s++)|(?<slashes>\\\\*+)\"|\\\\++|[^\\s\"\\\\]++");

  private CurlWords() {}

  static List<String> of(String command) {
    String text =
        Request.asBytes(command.strip().replaceFirst("^\\$ +", "").replaceFirst("\\s*;$", ""));
    return FOR_CMD.matcher(text).lookingAt() ? ofCmd(text) : ofBash(text);
  }

  private static List<String> ofBash(String text) {
    List<String> words = new ArrayList<>();
    Matcher piece = BASH_PIECE.matcher(text);
    boolean inWord = false;
    for (int at = 0; at < text.length(); at = piece.end()) {
      if (!piece.region(at, text.length()).lookingAt() || (!inWord && text.charAt(at) == '&')) {
        throw text.charAt(at) == '\'' || text.charAt(at) == '"'
            ? new BadInput("a quote is never closed")
            : needsShell("a " + text.charAt(at) + " outside quotes");
      }
      if (piece.group("space") != null) {
        inWord = false;
      } else if (piece.group("continued") == null) {
        add(content(piece), words, inWord);
        inWord = true;
      }
    }
    return words;
  }

  private static void add(String content, List<String> words, boolean inWord) {
    words.add((inWord ? words.remove(words.size() - 1) : "") + content);
  }

  /** It names the form alone, since any value may be a password. */
  private static BadInput needsShell(String form) {
    return new BadInput(
        form + " needs a shell, and the command is never run; for a variable, write {env.NAME}");
  }

  private static String content(Matcher piece) {
    if (piece.group("ansi") != null) {
      return ANSI_ESCAPE
          .matcher(piece.group("ansi"))
          .replaceAll(escape -> Matcher.quoteReplacement(bytes(escape)));
    }
    String quoted = piece.group("double");
    if (quoted != null) {
      if (EXPANSION.matcher(quoted).matches()) {
        throw needsShell("a $ or a ` in double quotes");
      }
      if (MAY_BE_FOR_CMD.matcher(quoted).find()) {
        throw new BadInput(
            "a ^ in double quotes may be text, or an escape for cmd; copy the command for bash, or"
                + " put that text in single quotes");
      }
      return quoted.replaceAll("\\\\(?:\\n|([\"\\\\$`]))", "$1");
    }
    return Stream.of("single", "escaped", "bare")
        .map(piece::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }

  /** What one escape inside {@code $'...'} stands for. */
  private static String bytes(MatchResult escape) {
    String code = escape.group(1);
    char first = code.charAt(0);
    boolean isOctal = first >= '0' && first <= '7';
    if (code.length() == 1 && !isOctal) {
      int known = "abeEfnrtv'\"?\\".indexOf(first);
      return known < 0 ? escape.group() : "\7\b\33\33\f\n\r\t\13'\"?\\".substring(known, known + 1);
    }
    int number =
        isOctal
            ? Integer.parseInt(code, 8) & 0xFF
            : first == 'c'
                ? code.charAt(1) & 0x1F
                : Integer.parseUnsignedInt(code.substring(1), 16);
    if (number <= 0
        || !Character.isValidCodePoint(number)
        || Character.getType(number) == Character.SURROGATE) {
      throw new BadInput(
          "bash cannot pass "
              + escape.group()
              + " on to curl; save the body, and give --data-binary @FILE");
    }
    String character = Character.toString(number);
    return first == 'u' || first == 'U' ? Request.asBytes(character) : character;
  }

  /** cmd takes the carets away, and then curl splits the line by the rules of Microsoft's C. */
  private static List<String> ofCmd(String text) {
    if (CMD_VARIABLE.matcher(text).find()) {
      throw needsShell("%NAME%");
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
        add(content, words, inWord);
      }
      inWord = !separates;
    }
    if (quoted) {
      throw new BadInput("a quote is never closed");
    }
    return words;
  }
}
