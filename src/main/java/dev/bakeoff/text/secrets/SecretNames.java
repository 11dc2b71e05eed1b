package dev.bakeoff.text.secrets;

import java.util.ArrayList;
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
          "masterauth",
          "authorization",
          "cookie",
          "credential",
          "credentials");

  /** These are secret only after another word: DB_PWD is, but PWD is not. */
  private static final Set<String> AFTER_A_WORD = words("pwd auth signature");

  /** These make "pass" an ordinary word, as in bypass and --two-pass. */
  private static final Set<String> KINDS_OF_PASS =
      words(
          "by com encom sur tres over under ask one two single multi first second last low high"
              + " band sub render must");

  private static final Set<String> SECRET_KEYS =
      words(
          "api access private auth account license encryption signing master session app client"
              + " subscription");

  /** Keys of these kinds find data, or are meant to be seen. */
  private static final Set<String> ORDINARY_KEYS =
      words(
          "sort primary foreign unique partition shard cache hash range row group join index"
              + " lookup search map object s routing record start end first last order dedup"
              + " idempotency public pub hot meta prefix project");

  /** A name that ends in one of these says something about a secret, as in PASSWORD_FILE. */
  private static final Set<String> ABOUT_A_SECRET =
      words(
          "file path dir jar url uri endpoint name id type length len size count limit rate ttl"
              + " timeout stdin env mode method encryption algorithm required enabled budget"
              + " bucket window policy format lifetime expiry interval cost rounds usage strategy"
              + " domain max min");

  private static final Set<String> NOT_BEFORE_A_SECRET = words("no max min per");

  /** A name such as --use-cookie is mostly a switch, and what follows it is not its value. */
  private static final Set<String> VERBS =
      words(
          "use with without skip show hide ask prompt print require ignore enable disable allow"
              + " keep check send");

  /** What a name says of its value. */
  private enum Signal {
    NONE,
    SECRET,
    UNLESS_FILE,
    UNLESS_NUMBERS,
    UNLESS_SMALL_NUMBERS,
    IF_GENERATED
  }

  /** Every secret name holds one of these, so that most text needs no closer look. */
  private static final List<String> HINTS =
      List.of("pass", "pwd", "secret", "token", "key", "auth", "cookie", "credential", "signature");

  private final Set<String> added = ConcurrentHashMap.newKeySet();

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }

  /** Makes a name secret, in any letter case and with hyphens or underscores. */
  void add(String name) {
    added.add(bare(name));
  }

  private static String bare(String name) {
    return plain(name).replaceFirst("^_+", "");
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

  /** False if no value could be secret under this name. */
  boolean maySignalSecret(String name) {
    return signal(name) != Signal.NONE;
  }

  boolean isSecret(String name, String value) {
    return switch (signal(name)) {
      case NONE -> false;
      case SECRET -> !isAddedName(name, value);
      case UNLESS_FILE -> !SecretValues.isFile(value);
      case UNLESS_NUMBERS -> !SecretValues.areNumbers(value);
      case UNLESS_SMALL_NUMBERS -> !SecretValues.areSmallNumbers(value);
      case IF_GENERATED -> SecretValues.isGenerated(value) && !SecretValues.isFile(value);
    };
  }

  /** Bakeoff's own --secret takes a name, while another program's takes the secret. */
  private boolean isAddedName(String name, String value) {
    return !added.isEmpty() && bare(name).equals("secret") && added.contains(bare(value));
  }

  private Signal signal(String name) {
    if (added.contains(plain(name))) {
      return Signal.SECRET;
    }
    List<String> words = mayOccurIn(name) ? split(name) : List.of();
    if (words.isEmpty() || ABOUT_A_SECRET.contains(words.get(words.size() - 1))) {
      return Signal.NONE;
    }
    boolean capitals = name.equals(name.toUpperCase(Locale.ROOT));
    Signal weak = Signal.NONE;
    for (int i = 0; i < words.size(); i++) {
      String before = i == 0 ? "" : words.get(i - 1);
      Signal signal =
          i == words.size() - 1
              ? ofLastWord(before, words.get(i), capitals)
              : ofInnerWord(before, words.get(i));
      if (signal == Signal.NONE || NOT_BEFORE_A_SECRET.contains(before)) {
        continue;
      }
      if (i == 1 && VERBS.contains(before)) {
        // What follows --with-password may well be one, so only a file is let through.
        signal = words.get(i).startsWith("pass") ? Signal.UNLESS_FILE : Signal.IF_GENERATED;
      }
      if (signal == Signal.SECRET) {
        return signal;
      }
      weak = weak == Signal.NONE ? signal : weak;
    }
    return weak;
  }

  private static Signal ofLastWord(String before, String word, boolean capitals) {
    if (word.endsWith("pass")) {
      String kind = word.equals("pass") ? before : word.substring(0, word.lastIndexOf("pass"));
      if (KINDS_OF_PASS.contains(kind)) {
        return Signal.NONE;
      }
      // Encoders number their passes, as in ffmpeg's -pass 2.
      return kind.isEmpty() ? Signal.UNLESS_SMALL_NUMBERS : Signal.SECRET;
    }
    if (word.equals("key") && !SECRET_KEYS.contains(before)) {
      if (before.isEmpty() || ORDINARY_KEYS.contains(before)) {
        return Signal.NONE;
      }
      // A variable such as STRIPE_KEY is named after a service, and those cannot be listed.
      return capitals ? Signal.UNLESS_FILE : Signal.IF_GENERATED;
    }
    if (word.equals("cookie")) {
      return Signal.UNLESS_FILE;
    }
    boolean secret =
        isSecretWord(before, word) || (!before.isEmpty() && AFTER_A_WORD.contains(word));
    return secret ? Signal.SECRET : Signal.NONE;
  }

  /** Tokens are also what parsers, rate limiters and language models count. */
  private static Signal ofInnerWord(String before, String word) {
    if (!isSecretWord(before, word)) {
      return Signal.NONE;
    }
    return word.equals("token") || word.equals("cookie") ? Signal.UNLESS_NUMBERS : Signal.SECRET;
  }

  private static boolean isSecretWord(String before, String word) {
    for (String ending : ENDINGS) {
      if (word.endsWith(ending)) {
        return true;
      }
    }
    return word.equals("key") && SECRET_KEYS.contains(before);
  }

  /** The words of a name in lower case, split at other characters and at humps as in apiKey. */
  private static List<String> split(String name) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= name.length(); i++) {
      boolean letter = i < name.length() && Character.isLetter(name.charAt(i));
      boolean hump =
          letter
              && i > 0
              && Character.isUpperCase(name.charAt(i))
              && Character.isLowerCase(name.charAt(i - 1));
      if (!letter || hump) {
        if (i > start) {
          words.add(name.substring(start, i).toLowerCase(Locale.ROOT));
        }
        start = letter ? i : i + 1;
      }
    }
    return words;
  }
}
