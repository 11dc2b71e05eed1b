package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.process.OsText;
import dev.bakeoff.text.BadInput;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code {env.NAME}}, which keeps a secret out of a command line and of a study file. */
public final class Environment {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{env\\.(\\w+)}");
  private static final Pattern BEFORE_PATH =
      Pattern.compile("(?s)jdbc:.*|(postgres(ql)?|rediss?)://.*|\\w+://[^/?#]*");

  private Environment() {}

  static String value(String name) {
    String value = OsText.userEnvironment().get(name);
    if (value == null) {
      throw new BadInput("{env." + name + "}: the environment has no " + name);
    }

    return value;
  }

  /** Fills a part of a URL. */
  static String percentCoded(String text) {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(match -> Escape.URL.apply(Value.untyped(value(match.group(1)))));
  }

  static boolean occursIn(String text) {
    return PLACEHOLDER.matcher(text).find();
  }

  /** Fills the part of a URL that says where to connect, and as whom. It may be the whole URL. */
  public static String inUrl(String url) {
    Matcher first = PLACEHOLDER.matcher(url);
    if (first.lookingAt()) {
      return value(first.group(1)) + url.substring(first.end());
    }
    Matcher start = BEFORE_PATH.matcher(url);
    if (!start.lookingAt()) {
      return url;
    }
    return percentCoded(start.group()) + url.substring(start.end());
  }
}
