package dev.bakeoff.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.BitSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Values that are to be found wherever they stand, also encoded or cut short. */
final class KnownValues {
  private static final char CUT = '…';
  private static final int SHORTEST_FRAGMENT = 4;
  private static final Pattern TOO_COMMON =
      Pattern.compile("(?is).{0,2}|true|false|yes|off|none|null|\\*+|\\{[\\w.-]+}");

  /** The password "test" must not turn pytest into py***. */
  private static final Pattern ONLY_AS_A_WORD = Pattern.compile("(?s).{0,5}|\\p{L}{0,8}|\\d{0,8}");

  private static final Pattern TOKEN = Pattern.compile("(?<![-\\w])(?=[-\\w]*\\d)[-\\w]{16,}+");

  private final Set<String> values = ConcurrentHashMap.newKeySet();
  private final Set<Integer> tokenLengths = ConcurrentHashMap.newKeySet();

  boolean isEmpty() {
    return values.isEmpty();
  }

  void add(String given) {
    String value = given.strip();
    if (TOO_COMMON.matcher(value).matches()) {
      return;
    }
    values.add(value);
    values.add(URLEncoder.encode(value, UTF_8));
    values.add(URLEncoder.encode(value, UTF_8).replace("+", "%20"));
    values.add(value.replace("\\", "\\\\").replace("\"", "\\\""));
    String decoded = new String(percentDecoded(value), UTF_8);
    if (!TOO_COMMON.matcher(decoded).matches()) {
      values.add(decoded);
    }
    // Output is masked a line at a time.
    value.lines().map(String::strip).filter(line -> line.length() >= 8).forEach(values::add);
  }

  /** As in a URL's login, a plus sign stays, and so does a percent sign that starts no escape. */
  static byte[] percentDecoded(String text) {
    String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
    String strict = bytes.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    return URLDecoder.decode(strict, ISO_8859_1).getBytes(ISO_8859_1);
  }

  void addWithItsLike(String value) {
    add(value);
    TOKEN.matcher(value).results().forEach(token -> tokenLengths.add(token.group().length()));
  }

  void mark(String text, BitSet marked) {
    for (String value : values) {
      for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
        int end = at + value.length();
        if (!(isInWord(text, at - 1) || isInWord(text, end))
            || !ONLY_AS_A_WORD.matcher(value).matches()) {
          marked.set(at, end);
        }
      }
      markFragments(text, value, marked);
    }
    TOKEN
        .matcher(tokenLengths.isEmpty() ? "" : text)
        .results()
        .filter(token -> tokenLengths.contains(token.group().length()))
        .forEach(token -> marked.set(token.start(), token.end()));
  }

  static boolean isInWord(String text, int index) {
    return index >= 0 && index < text.length() && Character.isLetterOrDigit(text.charAt(index));
  }

  /** An excerpt may begin or end inside a value; an ellipsis shows where it was cut. */
  private static void markFragments(String text, String value, BitSet marked) {
    for (int cut = text.indexOf(CUT); cut >= 0; cut = text.indexOf(CUT, cut + 1)) {
      for (int length = SHORTEST_FRAGMENT; length < value.length(); length++) {
        if (text.regionMatches(cut - length, value, 0, length)) {
          marked.set(cut - length, cut);
        }
        if (text.regionMatches(cut + 1, value, value.length() - length, length)) {
          marked.set(cut + 1, cut + 1 + length);
        }
      }
      int next = text.indexOf(CUT, cut + 1);
      if (next - cut > SHORTEST_FRAGMENT && value.contains(text.substring(cut + 1, next))) {
        marked.set(cut + 1, next);
      }
    }
  }
}
