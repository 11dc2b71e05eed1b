package dev.bakeoff.model;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks passwords and authorization headers in text that will be written down. */
public final class Secrets {
  private static final String MASK = "***";
  private static final int SHORTEST_LITERAL = 4;

  /** In each, group 1 is the secret. */
  private static final List<Pattern> PATTERNS =
      List.of(
          Pattern.compile("://[^/\\s:]{0,256}:([^/\\s]{1,1024})@"),
          Pattern.compile(
              "(?i)(?:authorization|x-api-key|cookie)\\\\?[\"']?\\s{0,8}[:=]\\s{0,8}\\\\?[\"']?([^\\s\"'\\\\][^\"'\\\\\\r"
                  + "\\n"
                  + "]*)"),
          Pattern.compile(
              "(?i)(?:password|passwd|[?&;]pwd|access_token|api_key)=([^&;\\s\"']+|'[^']*'|\"[^\"]*\")"),
          Pattern.compile(
              "\\bcurl\\b.{0,512}?\\s(?:-u|--user)[ =]?[\"']?[^\\s:]{1,256}:([^\\s\"']+)"));

  private Secrets() {}

  public static String mask(String text) {
    String masked = text;
    if (text.indexOf(':') >= 0 || text.indexOf('=') >= 0) {
      for (Pattern pattern : PATTERNS) {
        masked =
            pattern
                .matcher(masked)
                .replaceAll(
                    match ->
                        Matcher.quoteReplacement(
                            match.group().substring(0, match.start(1) - match.start())
                                + MASK
                                + match.group().substring(match.end(1) - match.start())));
      }
    }
    return masked;
  }

  /** The key is masked along with its value, since it may be what marks it: {@code password}. */
  public static Map<String, String> mask(Map<String, String> texts) {
    Map<String, String> masked = new LinkedHashMap<>();
    texts.forEach(
        (key, value) -> {
          String prefix = key + "=";
          String both = mask(prefix + value);
          masked.put(key, both.startsWith(prefix) ? both.substring(prefix.length()) : mask(value));
        });
    return masked;
  }

  /** Also masks, wherever they stand, the secrets in {@code sources}: programs echo them. */
  public static String mask(String text, Collection<String> sources) {
    String masked = mask(text);
    for (String source : sources) {
      for (Pattern pattern : PATTERNS) {
        for (Matcher match = pattern.matcher(source); match.find(); ) {
          String secret = match.group(1).substring(match.group(1).lastIndexOf(' ') + 1);
          if (secret.length() >= SHORTEST_LITERAL) {
            masked = masked.replace(secret, MASK);
          }
        }
      }
    }
    return masked;
  }
}
