package dev.bakeoff.text.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.text.PercentCoding;
import dev.bakeoff.text.Url;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces secrets with {@code ***}: those that a name or a URL gives away, and the values that it
 * has learned, wherever they stand. It is safe to use from any thread.
 */
public final class Masker {
  public static final String MASK = "***";
  private static final char CUT = '…';
  private static final int SHORTEST_VALUE = 3;
  private static final int SHORTEST_FRAGMENT = 4;
  private static final Set<String> NOT_VALUES =
      Set.of("true", "false", "yes", "off", "none", "null", MASK);
  private static final List<String> PROGRAM_HINTS =
      List.of("curl", "mysql", "mariadb", "redis-", "valkey-", "sig=");

  /** Stands for the name of a token that is a URL's user. */
  static final String URL_USER = "user";

  private static final Pattern TOKEN = Pattern.compile("(?<![-\\w])(?=[-\\w]*\\d)[-\\w]{16,}+");

  private final Set<Integer> tokenLengths = ConcurrentHashMap.newKeySet();
  private final SecretNames names = new SecretNames();
  private final Set<String> values = ConcurrentHashMap.newKeySet();

  /** Treats this name as secret from now on. */
  public void addName(String name) {
    names.add(name);
  }

  public boolean knowsValues() {
    return !values.isEmpty();
  }

  /** Learns the secrets that a command, a URL or a header holds. */
  public void learn(String text) {
    for (SecretPatterns.Found found : find(text)) {
      learnValue(found.name(), text.substring(found.start(), found.end()));
      learnValue(found.name(), found.value());
      if (found.name().isEmpty()) {
        addAsBasicHeader(userBefore(text, found.start()) + found.value());
      } else if (found.name().equals(URL_USER)) {
        addAsBasicHeader(found.value() + ":");
      }
    }
  }

  /** A server that echoes a request shows user and password as one header. */
  private void addAsBasicHeader(String userAndPassword) {
    if (userAndPassword.contains(":")) {
      add(PercentCoding.basicAuthorization(userAndPassword).substring("Basic ".length()));
    }
  }

  private static String userBefore(String text, int password) {
    int start = password;
    while (start > 0 && "/ \t\r\n'\"&;".indexOf(text.charAt(start - 1)) < 0) {
      start--;
    }
    return text.substring(start, password);
  }

  /** Learns the whole value if its name looks secret, and otherwise the secrets inside it. */
  public void learn(String name, String value) {
    if (names.isSecret(name, value)) {
      learnValue(name, value);
    } else {
      learn(value);
    }
  }

  /** Learns a value that is secret whatever it is called. */
  public void addValue(String value) {
    addInEveryForm(value.strip());
  }

  /** Also masks every token of its length, since a server may issue more than can be learned. */
  public void addValueAndItsLike(String value) {
    addValue(value);
    TOKEN.matcher(value).results().forEach(token -> tokenLengths.add(token.group().length()));
  }

  private void learnValue(String name, String value) {
    String whole = value.strip();
    addInEveryForm(whole);
    String lower = name.toLowerCase(Locale.ROOT);
    if (lower.endsWith("authorization")) {
      addInEveryForm(whole.substring(whole.lastIndexOf(' ') + 1));
    } else if (lower.endsWith("cookie")) {
      for (String cookie : whole.split(";", -1)) {
        String content = cookie.substring(cookie.indexOf('=') + 1).replace("\"", "").strip();
        // A cookie such as theme=dark is no secret once it stands alone.
        if (!content.matches("[A-Za-z]{0,7}|.{0,3}")) {
          addInEveryForm(content);
        }
      }
    } else if (whole.contains("\n")) {
      whole.lines().map(String::strip).filter(line -> line.length() >= 8).forEach(this::add);
    }
  }

  private void addInEveryForm(String value) {
    if (value.length() < SHORTEST_VALUE) {
      return;
    }
    add(value);
    add(new String(PercentCoding.decode(value), UTF_8));
    add(URLEncoder.encode(value, UTF_8));
    add(URLEncoder.encode(value, UTF_8).replace("+", "%20"));
    add(value.replace("\\", "\\\\").replace("\"", "\\\""));
    add(value.replace("\\ ", " "));
  }

  private void add(String value) {
    boolean placeholder = value.startsWith("{") && value.matches("\\{[\\w.-]+}");
    if (value.length() >= SHORTEST_VALUE
        && !placeholder
        && !NOT_VALUES.contains(value.toLowerCase(Locale.ROOT))) {
      values.add(value);
    }
  }

  /** A value under a secret name is masked whole, however short it is. */
  public String mask(String name, String value) {
    return names.isSecret(name, value) && !value.isEmpty() ? MASK : mask(value);
  }

  public String mask(String text) {
    BitSet secret = new BitSet();
    for (SecretPatterns.Found found : find(text)) {
      secret.set(found.start(), found.end());
    }
    for (String value : values) {
      markWhole(text, value, secret);
      markFragments(text, value, secret);
    }
    for (Matcher token = TOKEN.matcher(tokenLengths.isEmpty() ? "" : text); token.find(); ) {
      if (tokenLengths.contains(token.group().length())) {
        secret.set(token.start(), token.end());
      }
    }
    if (secret.isEmpty()) {
      return text;
    }
    StringBuilder masked = new StringBuilder();
    int done = 0;
    for (int start = secret.nextSetBit(0); start >= 0; start = secret.nextSetBit(done)) {
      masked.append(text, done, start).append(MASK);
      done = secret.nextClearBit(start);
    }
    return masked.append(text, done, text.length()).toString();
  }

  private List<SecretPatterns.Found> find(String text) {
    List<SecretPatterns.Found> found = new ArrayList<>();
    if (text.contains("://") && text.contains("@")) {
      for (Url.Span span : Url.passwordsIn(text)) {
        String password = text.substring(span.start(), span.end());
        found.add(new SecretPatterns.Found("", span.start(), span.end(), password));
      }
      found.addAll(SecretValues.usersOfUrls(text));
    }
    if (names.mayOccurIn(text) || PROGRAM_HINTS.stream().anyMatch(text::contains)) {
      found.addAll(SecretPatterns.in(text, names));
    }
    return found;
  }

  private static void markWhole(String text, String value, BitSet secret) {
    for (int at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
      int end = at + value.length();
      boolean insideWord =
          (at > 0 && Character.isLetterOrDigit(text.charAt(at - 1)))
              || (end < text.length() && Character.isLetterOrDigit(text.charAt(end)));
      // The password "test" must not turn pytest into py***.
      if (!insideWord || !value.matches("(?s).{0,5}|\\p{L}{0,8}|\\d{0,8}")) {
        secret.set(at, end);
      }
    }
  }

  /** An excerpt may begin or end inside a value; an ellipsis shows where it was cut. */
  private static void markFragments(String text, String value, BitSet secret) {
    for (int cut = text.indexOf(CUT); cut >= 0; cut = text.indexOf(CUT, cut + 1)) {
      for (int length = SHORTEST_FRAGMENT; length < value.length(); length++) {
        if (text.regionMatches(cut - length, value, 0, length)) {
          secret.set(cut - length, cut);
        }
        if (text.regionMatches(cut + 1, value, value.length() - length, length)) {
          secret.set(cut + 1, cut + 1 + length);
        }
      }
      int next = text.indexOf(CUT, cut + 1);
      if (next - cut > SHORTEST_FRAGMENT && value.contains(text.substring(cut + 1, next))) {
        secret.set(cut + 1, next);
      }
    }
  }
}
