package dev.bakeoff.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the escapes in bash's {@code $'...'}, which can spell any byte but zero. */
public final class DollarQuote {
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?s)\\\\(x\\p{XDigit}{1,2}|u\\p{XDigit}{1,4}|U\\p{XDigit}{1,8}|[0-7]{1,3}|c.|.)");
  private static final String LETTERS = "abeEfnrtv'\"?\\";
  private static final String MEANINGS = "\7\b\33\33\f\n\r\t\13'\"?\\";

  private DollarQuote() {}

  /** What the text between the quotes stands for. An {@link #impossibleEscape} stays as it is. */
  public static byte[] bytes(String quoted) {
    return ESCAPE
        .matcher(charForEachByte(quoted))
        .replaceAll(escape -> Matcher.quoteReplacement(meaning(escape).orElse(escape.group())))
        .getBytes(ISO_8859_1);
  }

  static String text(String quoted) {
    return new String(bytes(quoted), UTF_8);
  }

  static boolean isText(String quoted) {
    return impossibleEscape(quoted).isEmpty()
        && Arrays.equals(text(quoted).getBytes(UTF_8), bytes(quoted));
  }

  /** The first escape that stands for a zero, which ends an argument, or for no character. */
  public static Optional<String> impossibleEscape(String quoted) {
    return ESCAPE
        .matcher(quoted)
        .results()
        .filter(escape -> meaning(escape).isEmpty())
        .map(MatchResult::group)
        .findFirst();
  }

  private static Optional<String> meaning(MatchResult escape) {
    String code = escape.group(1);
    char first = code.charAt(0);
    boolean isOctal = first >= '0' && first <= '7';
    if (code.codePoints().count() == 1 && !isOctal) {
      int known = LETTERS.indexOf(first);
      return Optional.of(known < 0 ? escape.group() : MEANINGS.substring(known, known + 1));
    }
    int number;
    if (isOctal) {
      number = Integer.parseInt(code, 8) & 0xFF;
    } else if (first == 'c') {
      number = code.charAt(1) & 0x1F;
    } else {
      number = Integer.parseUnsignedInt(code.substring(1), 16);
    }
    if (number <= 0
        || !Character.isValidCodePoint(number)
        || Character.getType(number) == Character.SURROGATE) {
      return Optional.empty();
    }
    String character = Character.toString(number);
    return Optional.of(first == 'u' || first == 'U' ? charForEachByte(character) : character);
  }

  private static String charForEachByte(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }
}
