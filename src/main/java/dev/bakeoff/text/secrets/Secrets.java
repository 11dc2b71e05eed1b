package dev.bakeoff.text.secrets;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The one {@link Masker} of this process. Text leaves Bakeoff by many ways, and a value that is
 * secret on one of them is secret on all.
 */
public final class Secrets {
  private static final Masker MASKER = new Masker();

  private Secrets() {}

  public static Masker masker() {
    return MASKER;
  }

  public static String mask(String text) {
    return MASKER.mask(text);
  }

  public static Map<String, String> mask(Map<String, String> byName) {
    Map<String, String> masked = new LinkedHashMap<>();
    byName.forEach((name, value) -> masked.put(name, MASKER.mask(name, value)));
    return masked;
  }

  /** Masks a command line, in which one word may say that another is secret. */
  public static List<String> mask(List<String> words) {
    List<String> masked = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      boolean parameterValues =
          i >= 2 && List.of("-L", "--parameter-list").contains(words.get(i - 2));
      masked.add(
          parameterValues ? MASKER.mask(words.get(i - 1), words.get(i)) : mask(words.get(i)));
    }
    return masked;
  }

  /** Also masks, wherever they stand, the secrets in {@code sources}: programs echo them. */
  public static String mask(String text, Collection<String> sources) {
    sources.forEach(MASKER::learn);
    return mask(text);
  }
}
