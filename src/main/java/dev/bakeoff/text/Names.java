package dev.bakeoff.text;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The names under which contenders are recorded. */
public final class Names {
  private Names() {}

  /** The names without a terminal's escapes, and with a repeated one numbered from 2. */
  public static List<String> distinct(List<String> wanted) {
    return distinct(UnaryOperator.identity(), wanted);
  }

  /**
   * Names fit to be published. Masking can make two of them equal, so it comes before numbering.
   */
  public static List<String> distinct(UnaryOperator<String> mask, List<String> wanted) {
    Set<String> names = new LinkedHashSet<>();
    for (String raw : wanted) {
      String name = mask.apply(Text.withoutEscapes(raw));
      String candidate = name;
      for (int copy = 2; !names.add(candidate); copy++) {
        candidate = name + " #" + copy;
      }
    }
    return List.copyOf(names);
  }
}
