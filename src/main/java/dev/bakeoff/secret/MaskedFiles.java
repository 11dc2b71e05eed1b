package dev.bakeoff.secret;

import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks the whole text of a file that is to be kept with a run. */
public final class MaskedFiles {
  private static final Pattern PRIVATE_KEY =
      Pattern.compile("(?s)(-----BEGIN [A-Z ]*PRIVATE KEY-----).*?(-----END|\\z)");

  /** A variable or a header that a server sets, as in "proxy_set_header X-Team blue;". */
  private static final Pattern SET_BY_SERVER =
      Pattern.compile(
          "(?im)(?:^|[;{])[\\h#]*+(?:\\w*(?:header|param|env)\\h++(?:set\\h++)?[\\w-]++\\h++|(?:(?:env|export|environment)[\\h=]++|-"
              + " )?\"?(?-i:[A-Z_][A-Z\\d_]*+)\"?(?:=|\\h++=\\h++|:\\h++))(?<value>(?![\"']?(?:\\$\\w++|\\d{1,10}|\\{[\\w.]++})?[\"']?\\h*+(?:;|$))[^;\\n"
              + "]++)");

  /**
   * Any word, and what follows it up to the end of a line. If only punctuation and words such as
   * "value" follow, as in XML and YAML, that is the next line, with those that are indented alike.
   */
  private static final Pattern WORD_AND_REST =
      Pattern.compile(
          "(?<![\\w./$-])(?<name>[A-Za-z][\\w.-]*+)(?=(?:[\\h\"':=>|]|</name>|value\\b|<value>"
              + "|\\R(?<indent>\\h*+))++(?<value>[^\\n]++(?:\\n\\k<indent>(?<=\\h)[^\\n]++)*+))");

  private MaskedFiles() {}

  /** A server's configuration, in any language. */
  public static String configuration(String text, Masker masker) {
    StringBuilder masked =
        new StringBuilder(
            masker.mask(PRIVATE_KEY.matcher(text).replaceAll("$1\n" + Masker.MASK + "\n$2")));
    maskEach(SET_BY_SERVER, masked, match -> true);
    maskEach(WORD_AND_REST, masked, word -> isSecret(word, masker));
    return masked.toString();
  }

  /** Whether it has a secret, and not only values that are hidden. */
  public static boolean holdsSecret(String text, Masker masker) {
    return PRIVATE_KEY.matcher(text).find()
        || masker.holdsSecret("", text)
        || maskEach(WORD_AND_REST, new StringBuilder(text), word -> isSecret(word, masker));
  }

  /** Returns whether it masked any. */
  private static boolean maskEach(Pattern pattern, StringBuilder text, Predicate<Matcher> hidden) {
    Matcher match = pattern.matcher(text);
    boolean any = false;
    for (int from = 0; match.find(from); ) {
      from = match.end();
      if (hidden.test(match)) {
        from = match.start("value");
        text.replace(from, match.end("value"), Masker.MASK);
        any = true;
      }
    }
    return any;
  }

  private static boolean isSecret(Matcher word, Masker masker) {
    // In a configuration, a plain "key" is seldom the key of a sort.
    String name = word.group("name").equals("key") ? "a_key" : word.group("name");
    // nginx's proxy_pass and its like name a server, and no password.
    return !name.matches("(proxy|fastcgi|uwsgi|scgi|grpc|memcached)_pass")
        && !word.group("value").startsWith(Masker.MASK)
        && masker.isSecret(name, word.group("value").replaceFirst(";$", ""));
  }
}
