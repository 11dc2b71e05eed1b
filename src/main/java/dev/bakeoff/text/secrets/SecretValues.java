package dev.bakeoff.text.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Judges a value by its looks, where its name or place leaves doubt. */
final class SecretValues {
  private static final Pattern NUMBERS =
      Pattern.compile("[\\d.]{1,9}+[kKM]?(?:,[\\d.]{1,9}+[kKM]?)*+");
  private static final Pattern SMALL_NUMBERS = Pattern.compile("\\d{1,3}+(?:,\\d{1,3}+)*+");
  private static final Pattern FILE =
      Pattern.compile("[\\w./~-]*\\.[a-z][a-z\\d]{0,4}|(?:~|\\.\\.?)/.*|/[\\w/-]*+\\.[\\w./-]*+");
  private static final Pattern TOKEN =
      Pattern.compile(
          "^(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|[sr]k[-_]|hf_|npm_)[\\w-]{8}"
              + "|^\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-"
              + "|(?<!\\p{Alnum})(?=\\p{Alpha}*+\\d++\\p{Alpha})\\p{Alnum}{16}");
  private static final Pattern URL_USER = Pattern.compile("://([\\w.~%+=-]++)(?::[^\\s/@]*+)?@");

  private SecretValues() {}

  static boolean areNumbers(String value) {
    return NUMBERS.matcher(value).matches();
  }

  static boolean areSmallNumbers(String value) {
    return SMALL_NUMBERS.matcher(value).matches();
  }

  static boolean isFile(String value) {
    return FILE.matcher(value).matches();
  }

  /** Whether it has a known issuer's prefix, is a UUID, or has a long mix of letters and digits. */
  static boolean isGenerated(String value) {
    return TOKEN.matcher(value).find();
  }

  /** The tokens that stand in URLs where a user's name would, as Git's hosts take them. */
  static List<SecretPatterns.Found> usersOfUrls(String text) {
    List<SecretPatterns.Found> found = new ArrayList<>();
    for (Matcher user = URL_USER.matcher(text); user.find(); ) {
      if (isGenerated(user.group(1))) {
        found.add(
            new SecretPatterns.Found(Masker.URL_USER, user.start(1), user.end(1), user.group(1)));
      }
    }
    return found;
  }
}
