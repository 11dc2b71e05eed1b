package dev.bakeoff.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.HexFormat;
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

  /** Escapes spaces, control characters and all that is not ASCII. The rest is sent as typed. */
  public static String encodeUnprintable(String text) {
    StringBuilder encoded = new StringBuilder();
    for (byte b : text.getBytes(UTF_8)) {
      if (b > ' ' && b < 0x7F) {
        encoded.append((char) b);
      } else {
        encoded.append('%').append(HexFormat.of().withUpperCase().toHexDigits(b));
      }
    }
    return encoded.toString();
  }

  /** The Authorization header's value for a URL's {@code user:password}. */
  public static String basicAuthorization(String userInfo) {
    return "Basic "
        + Base64.getEncoder()
            .encodeToString(decode(userInfo.contains(":") ? userInfo : userInfo + ":"));
  }
}
