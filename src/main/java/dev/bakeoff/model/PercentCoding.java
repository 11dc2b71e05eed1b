package dev.bakeoff.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The escapes in URLs. A {@code %} that starts none stays as it is, and so does {@code +}. */
public final class PercentCoding {
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

  private PercentCoding() {}

  public static byte[] decode(String text) {
    return ESCAPE
        .matcher(new String(text.getBytes(UTF_8), ISO_8859_1))
        .replaceAll(
            match ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(match.group(1), 16))))
        .getBytes(ISO_8859_1);
  }

  /** The Authorization header's value for a URL's {@code user:password}. */
  public static String basicAuthorization(String userInfo) {
    return "Basic "
        + Base64.getEncoder()
            .encodeToString(decode(userInfo.contains(":") ? userInfo : userInfo + ":"));
  }
}
