package dev.bakeoff.text.secrets;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Masks the whole text of a file that is to be kept with a run. */
public final class MaskedFiles {
  private static final Pattern PRIVATE_KEY =
      Pattern.compile("(?s)(-----BEGIN [A-Z ]*PRIVATE KEY-----).*?(-----END|\\z)");
  private static final Pattern NAME_BEFORE_VALUE =
      Pattern.compile("(?<!\\S)[A-Za-z][\\w.-]*[ \\t]+(?=[^\\s=:{])");

  private MaskedFiles() {}

  /** A server's configuration, where a space may be all that parts a name from its value. */
  public static String configuration(String text) {
    String masked =
        Secrets.mask(PRIVATE_KEY.matcher(text).replaceAll("$1\n" + Masker.MASK + "\n$2"));
    return Arrays.stream(masked.split("\n", -1)).map(MaskedFiles::line).collect(joining("\n"));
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
