package dev.bakeoff.text.secrets;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Tells whether the name of a flag, variable, parameter, header or key looks secret. */
final class SecretNames {
  /** A word that ends in one of these is secret, as PGPASSWORD is. */
  private static final List<String> ENDINGS =
      List.of(
          "password",
          "passwd",
          "passphrase",
          "secret",
          "token",
          "apikey",
          "authorization",
          "cookie",
          "credential",
          "credentials");

  /** These are secret only after another word: DB_PASS is, but ffmpeg's -pass and PWD are not. */
  private static final Set<String> AFTER_A_WORD = Set.of("pass", "pwd", "auth", "signature");

  private static final Set<String> KINDS_OF_KEY =
      Set.of(
          "api",
          "access",
          "private",
          "auth",
          "account",
          "license",
          "encryption",
          "signing",
          "master",
          "session",
          "app",
          "client",
          "subscription");

  /** A name that ends in one of these says something about a secret, as in PASSWORD_FILE. */
  private static final Set<String> ABOUT_A_SECRET =
      Set.of(
          "file",
          "path",
          "dir",
          "jar",
          "url",
          "uri",
          "endpoint",
          "name",
          "id",
          "type",
          "length",
          "len",
          "size",
          "count",
          "limit",
          "rate",
          "ttl",
          "timeout",
          "stdin",
          "env",
          "mode",
          "method",
          "encryption",
          "algorithm",
          "required",
          "enabled");

  private static final Set<String> NOT_BEFORE_A_SECRET = Set.of("no", "max", "min", "per");

  /** Every secret name holds one of these, so that most text needs no closer look. */
  private static final List<String> HINTS =
      List.of("pass", "pwd", "secret", "token", "key", "auth", "cookie", "credential", "signature");

  private final Set<String> added = ConcurrentHashMap.newKeySet();

  /** Makes a name secret, in any letter case and with hyphens or underscores. */
  void add(String name) {
    added.add(plain(name).replaceFirst("^_+", ""));
  }

  private static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replace('-', '_');
  }

  /** A quick test that is false only where the text holds no secret name. */
  boolean mayOccurIn(String text) {
    String plain = plain(text);
    return containsAny(plain, HINTS) || containsAny(plain, added);
  }

  private static boolean containsAny(String text, Collection<String> parts) {
    for (String part : parts) {
      if (text.contains(part)) {
        return true;
      }
    }
    return false;
  }

  boolean isSecret(String name) {
    if (added.contains(plain(name))) {
      return true;
    }
    if (!mayOccurIn(name)) {
      return false;
    }
    List<String> words =
        List.of(
            name.replaceAll("([a-z])([A-Z])", "$1_$2").toLowerCase(Locale.ROOT).split("[^a-z]+"));
    if (ABOUT_A_SECRET.contains(words.get(words.size() - 1))) {
      return false;
    }
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      String before = i == 0 ? "" : words.get(i - 1);
      boolean last = i == words.size() - 1;
      if (!NOT_BEFORE_A_SECRET.contains(before)
          && (ENDINGS.stream().anyMatch(word::endsWith)
              || (last && !before.isEmpty() && AFTER_A_WORD.contains(word))
              || (word.equals("key") && KINDS_OF_KEY.contains(before)))) {
        return true;
      }
    }
    return false;
  }
}
