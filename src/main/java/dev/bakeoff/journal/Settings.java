package dev.bakeoff.journal;

import dev.bakeoff.model.Provenance;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.Quantities;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The flags that shape a measurement, as they were given. A journal keeps them masked. */
public record Settings(Map<String, List<String>> byFlag) {
  /** The flags that say how long to measure. A resumed run may raise them. */
  public static final List<String> LIMITS =
      List.of("--runs", "--min-runs", "--max-runs", "--budget");

  public Map<String, String> masked(Function<List<String>, String> join, Masker masker) {
    Map<String, String> masked = new TreeMap<>();
    byFlag.forEach((flag, values) -> masked.put(flag, join.apply(mask(flag, values, masker))));
    return masked;
  }

  private static List<String> mask(String flag, List<String> values, Masker masker) {
    List<String> masked = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      // The values of this flag alternate with their names.
      String name = flag.equals("--parameter-list") && i % 2 == 1 ? values.get(i - 1) : "";
      masked.add(masker.mask(name, values.get(i)));
    }
    return masked;
  }

  /** These settings with the limits that a journal records. */
  private Settings withLimitsOf(Map<String, String> recorded) {
    Map<String, List<String>> flags = new TreeMap<>(byFlag);
    for (String limit : LIMITS) {
      flags.compute(
          limit,
          (flag, now) -> recorded.containsKey(flag) ? List.of(unquoted(recorded.get(flag))) : null);
    }
    return new Settings(flags);
  }

  /** A limit is one word, which a journal has in quotes if it holds a space. */
  private static String unquoted(String limit) {
    return limit.replace("'", "");
  }

  /** A limit as a journal records it, in rounds or in seconds. */
  public static double amount(String flag, String recorded) {
    String text = unquoted(recorded);
    return flag.equals("--budget")
        ? Quantities.seconds(Quantities.duration(text))
        : Quantities.number(text.replaceAll("[_,]", "")).orElse(Double.NaN);
  }

  /** Whether any limit is other than the journal records. */
  public boolean changesLimitsOf(Provenance earlier) {
    return !withLimitsOf(earlier.settings()).byFlag.equals(byFlag);
  }

  /** The flags of which masking hides a part, with their values. */
  public Map<String, List<String>> withHiddenValues(Masker masker) {
    Map<String, List<String>> hiding = new TreeMap<>(byFlag);
    hiding
        .entrySet()
        .removeIf(flag -> mask(flag.getKey(), flag.getValue(), masker).equals(flag.getValue()));
    return hiding;
  }
}
