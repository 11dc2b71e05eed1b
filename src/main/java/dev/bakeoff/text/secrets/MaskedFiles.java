package dev.bakeoff.text.secrets;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks the whole text of a file that is to be kept with a run. */
public final class MaskedFiles {
  private static final Pattern PRIVATE_KEY =
      Pattern.compile("(?s)(-----BEGIN [A-Z ]*PRIVATE KEY-----).*?(-----END|\\z)");
  private static final Pattern NAME_BEFORE_VALUE =
      Pattern.compile("(?<!\\S)[A-Za-z][\\w.-]*[ \\t]+(?=[^\\s=:{])");

  /** A value that does not directly follow its name: in XML, or on the next line as in YAML. */
  private static final List<Pattern> DISTANT_VALUES =
      List.of(
          Pattern.compile("<(?<name>[\\w:.-]++)[^<>]*+>\\s*+(?:<!\\[CDATA\\[)?(?<value>[^<]++)"),
          Pattern.compile(
              "\\b(?:name|key)=[\"'](?<name>[^\"'<>]++)[\"'][^<>]*?"
                  + "\\bvalue=([\"'])(?<value>.+?)\\2"),
          Pattern.compile(
              "\\b(?:name|key)=[\"'](?<name>[^\"'<>]++)[\"'][^<>]*+(?<!/)>"
                  + "\\s*+(?:<value>)?(?<value>[^<]++)"),
          Pattern.compile("<name>(?<name>[^<]++)</name>\\s*+<value>(?<value>[^<]++)"),
          Pattern.compile(
              "(?m)^([\\h-]*+)[\"']?(?<name>[\\w.-]++)[\"']?:"
                  + "\\h*+[|>]?[-+]?\\R\\1\\h++"
                  + "(?<value>(?![\\w-]++:\\s).++(?:\\R\\1\\h.++)*+)"),
          Pattern.compile(
              "\\bname: ++[\"']?(?<name>[\\w.-]++)[\"']?\\R\\s*+value: ++(?<value>.++)"));

  private MaskedFiles() {}

  /** A server's configuration, where a space may be all that parts a name from its value. */
  public static String configuration(String text) {
    String masked = PRIVATE_KEY.matcher(text).replaceAll("$1\n" + Masker.MASK + "\n$2");
    for (Pattern pattern : DISTANT_VALUES) {
      masked = maskValues(pattern.matcher(masked), masked);
    }
    return Arrays.stream(Secrets.mask(masked).split("\n", -1))
        .map(MaskedFiles::line)
        .collect(joining("\n"));
  }

  private static String maskValues(Matcher pair, String text) {
    StringBuilder masked = new StringBuilder();
    int done = 0;
    while (pair.find()) {
      if (Secrets.masker().mask(pair.group("name"), pair.group("value")).equals(Masker.MASK)) {
        masked.append(text, done, pair.start("value")).append(Masker.MASK);
        done = pair.end("value");
      }
    }
    return masked.append(text, done, text.length()).toString();
  }

  private static String line(String line) {
    for (Matcher name = NAME_BEFORE_VALUE.matcher(line); name.find(); ) {
      // nginx's proxy_pass and its like name a server, and no password.
      boolean upstream =
          name.group().strip().matches("(proxy|fastcgi|uwsgi|scgi|grpc|memcached)_pass");
      if (!upstream
          && Secrets.masker()
              .mask(name.group().strip(), line.substring(name.end()))
              .equals(Masker.MASK)) {
        return line.substring(0, name.end()) + Masker.MASK;
      }
    }
    return line;
  }
}
