package dev.bakeoff.secret;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the password of a URL, also where its author did not escape it. Here an address is what
 * follows {@code ://}.
 */
public final class UrlPasswords {
  private static final int LARGEST_PORT = 65_535;
  private static final int LONGEST_ADDRESS = 8192;
  private static final Pattern AUTHORITY = Pattern.compile("[^/?#]*");

  /** A port that a parameter, the shell or a format string has yet to fill in. */
  private static final Pattern UNFILLED_PORT =
      Pattern.compile("\\d*(?:\\$?\\{.*}|\\$\\(.*|\\$[A-Z_\\d]+|%[ds]|[$<]?\\w*(?i:port)>?)\\d*");

  /** A host and port followed by prose, by more hosts, or by the properties of a JDBC URL. */
  private static final Pattern ENDS_AT_PORT =
      Pattern.compile("[^/?#@:]*:\\d{1,5}(?:[\\s\"'`<>]|\\\\[\"n]|;\\w+=|,[-.\\w]+:\\d)");

  /** Quotes may be part of a password, but they end the URL once its host has begun. */
  private static final Pattern UP_TO_SPACE = Pattern.compile("[^\\s@]*+@[^\\s\"'`<>]*");

  /** Only a URL that is quoted or stands alone can be known to go on after a space. */
  private static final Pattern WITH_SPACES =
      Pattern.compile("[^\\s/?#@:\"']*+:[^\\s/?#@\"'][^\\r\\n/?#@\"']*+@[^\\s\"'`<>]*");

  private static final Pattern SURELY_A_HOST =
      Pattern.compile("(?i)(?:localhost|\\d+(?:\\.\\d+){3}|\\[.+]|[-.\\w]+:\\d+)(?::\\d+)?");

  /** The characters of a text from {@code start} up to, but not including, {@code end}. */
  public record Span(int start, int end) {}

  private UrlPasswords() {}

  /** Where the passwords of URLs stand in any text, in order and without overlap. */
  public static List<Span> find(String text) {
    List<Span> spans = new ArrayList<>();
    for (int separator = text.indexOf("://"); separator >= 0; ) {
      int start = separator + 3;
      int next = text.indexOf("://", start);
      int end = Math.min(next < 0 ? text.length() : next, start + LONGEST_ADDRESS);
      addressAtStartOf(text.substring(start, end), isSetApart(text, separator))
          .flatMap(UrlPasswords::password)
          .ifPresent(span -> spans.add(new Span(start + span.start(), start + span.end())));
      separator = next;
    }
    return spans;
  }

  /** Whether the URL starts the text or follows a quote. */
  private static boolean isSetApart(String text, int separator) {
    int start = separator;
    while (start > 0 && Character.isLetterOrDigit(text.charAt(start - 1))) {
      start--;
    }
    return start == 0 || "\"'".indexOf(text.charAt(start - 1)) >= 0;
  }

  /** Empty if the address has no {@code @}, and so no password. */
  private static Optional<String> addressAtStartOf(String text, boolean setApart) {
    if (ENDS_AT_PORT.matcher(text).lookingAt()) {
      return Optional.empty();
    }
    Matcher address = UP_TO_SPACE.matcher(text);
    boolean found =
        address.lookingAt() || (setApart && address.usePattern(WITH_SPACES).lookingAt());
    return found ? Optional.of(address.group()) : Optional.empty();
  }

  public static Optional<Span> password(String address) {
    int colon = address.indexOf(':');
    int at = (isAmbiguous(address) ? address : authority(address)).lastIndexOf('@');
    return colon >= 0 && colon + 1 < at ? Optional.of(new Span(colon + 1, at)) : Optional.empty();
  }

  /**
   * Whether an {@code @} beyond the authority seems to end a password that holds a raw {@code /},
   * {@code ?} or {@code #}. RFC 3986 would then take the user's name, or a piece of the password,
   * for the host.
   */
  public static boolean isAmbiguous(String address) {
    String authority = authority(address);
    String rest = address.substring(authority.length());
    String hostAndPort = authority.substring(authority.lastIndexOf('@') + 1);
    if (!rest.contains("@") || !authority.contains(":") || hostAndPort.startsWith("[")) {
      return false;
    }
    String[] parts = hostAndPort.split(":", 2);
    boolean hasPort = parts.length == 2;
    if (hasPort && !isPort(parts[1])) {
      return !UNFILLED_PORT.matcher(parts[1]).matches();
    }
    String beforeAt = rest.substring(0, rest.lastIndexOf('@'));
    boolean inQueryValue = beforeAt.matches("(?s)[^#]*\\?[^#]*=.*");
    if (inQueryValue || parts[0].contains(".") || parts[0].equalsIgnoreCase("localhost")) {
      return false;
    }
    // What is left reads either way, as user:12/34@db:80 and user:p@ss/word@db do.
    return rest.startsWith("#")
        || SURELY_A_HOST.matcher(authority(rest.substring(beforeAt.length() + 1))).matches()
        || (!hasPort && !beforeAt.endsWith("/"));
  }

  public static boolean isPort(String text) {
    return text.matches("\\d{1,5}") && Integer.parseInt(text) <= LARGEST_PORT;
  }

  private static String authority(String address) {
    Matcher authority = AUTHORITY.matcher(address);
    return authority.lookingAt() ? authority.group() : "";
  }
}
