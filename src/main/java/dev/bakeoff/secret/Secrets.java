package dev.bakeoff.secret;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The one {@link Masker} of this process. Text leaves Bakeoff by many ways, and a value that is
 * secret on one of them is secret on all.
 */
public final class Secrets {
  private static final Masker MASKER = new Masker();

  /** The action and a pod set this, since what Bakeoff prints there leaves the machine. */
  private static final boolean OUTPUT_IS_PUBLIC = System.getenv("BAKEOFF_PUBLIC_OUTPUT") != null;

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
    return IntStream.range(0, words.size())
        .mapToObj(i -> MASKER.mask(nameOf(i, words), words.get(i)))
        .toList();
  }

  /** Whether a command line holds a secret, and not only values that are hidden. */
  public static boolean anyIn(List<String> words) {
    return IntStream.range(0, words.size())
        .anyMatch(i -> MASKER.holdsSecret(nameOf(i, words), words.get(i)));
  }

  private static String nameOf(int word, List<String> words) {
    boolean parameterValues =
        word >= 2 && List.of("-L", "--parameter-list").contains(words.get(word - 2));
    return parameterValues ? words.get(word - 1) : "";
  }

  public static String maskOutput(String text) {
    return MASKER.maskOutput(text);
  }

  /** Whether what children print under --show-output has anything to be masked. */
  public static boolean masksShownOutput() {
    return OUTPUT_IS_PUBLIC || MASKER.knowsValues();
  }

  public static String maskShownOutput(String text) {
    return OUTPUT_IS_PUBLIC ? MASKER.maskOutput(text) : MASKER.maskSecrets(text);
  }
}
