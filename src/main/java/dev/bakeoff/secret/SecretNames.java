package dev.bakeoff.secret;

import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Tells whether a name makes its value secret. No such list is complete, so it only backs the
 * {@link AllowList} up, for the values that would otherwise be shown.
 */
final class SecretNames {
  private static final Pattern HUMP_OR_MARK = Pattern.compile("(?<=[a-z])(?=[A-Z])|[^A-Za-z]+");

  /** These patterns match the end of a name whose words are joined by underscores. */
  private static final Pattern ALWAYS =
      Pattern.compile(
          "(?<!^no_|^max_|^use_|^show_|_per_)(?:passw(?:or)?d|passphrase|secret|token|credentials?"
              + "|authorization|masterauth|webhook(?:_url)?"
              + "|(?:api|access|private|secret|signing|encryption)_?key)$");

  /** These also have everyday meanings, as in --pass 2, --auth none and sort_key=name. */
  private static final Pattern OFTEN =
      Pattern.compile(
          "(?:^|_)(?:(?:db|require)?pass|pw|pat|pin|otp|auth|bearer|jwt|creds|sig|signature|cookie|session)$"
              + "|_(?:key|pwd)$|(?:password|secret|token)_(?!file|path|dir|url|name|stdin)");

  private static final Pattern EVERYDAY_VALUE =
      Pattern.compile(
          "\\d{1,3}+(?:[,.-]\\d{1,3}+)*+|[a-z_]{1,7}+(?:,[a-z_]{1,7}+)*+"
              + "|[\\w./~-]*\\.[a-z][a-z\\d]{1,3}|[~.]*/[\\w./-]*+|(?:\\$[a-z_]++)++");

  /** Every secret name holds one of these, so that most names need no closer look. */
  private static final Pattern HINT =
      Pattern.compile(
          "pa|pw|secret|token|cred|auth|hook|key|pin|otp|bearer|jwt|sig|cookie|session");

  private final Set<String> added = ConcurrentHashMap.newKeySet();

  /** Makes a name secret, in any letter case and with hyphens or underscores. */
  void add(String name) {
    added.add(bare(name));
  }

  private static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replace('-', '_').replaceFirst("^_+", "");
  }

  boolean isSecret(String name, String value) {
    if (!added.isEmpty() && bare(name).equals("secret") && added.contains(bare(value))) {
      // Bakeoff's own --secret takes a name, while another program's takes the secret.
      return false;
    }
    if (!added.isEmpty() && added.contains(bare(name))) {
      return true;
    }
    if (!HINT.matcher(name.toLowerCase(Locale.ROOT)).find()) {
      return false;
    }
    String words = String.join("_", HUMP_OR_MARK.split(name, 0)).toLowerCase(Locale.ROOT);
    if (ALWAYS.matcher(words).find()) {
      return true;
    }
    // A password is often a plain word, so the names for one excuse only a number or a file.
    boolean password =
        words.matches("(?:.*_)?(?:(?:db|require)?pass|pwd?)|.*(?:password|secret|_token)_.*");
    return OFTEN.matcher(words).find()
        && (!EVERYDAY_VALUE.matcher(value).matches() || (password && value.matches("[a-z_,]+")));
  }
}
