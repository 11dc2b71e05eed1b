package dev.bakeoff.text;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The names under which contenders are recorded. */
public final class Names {
  private Names() {}

  /** Names fit to be written down: secrets masked, and a repeated name numbered from 2. */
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
