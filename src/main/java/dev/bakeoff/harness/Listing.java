package dev.bakeoff.harness;

import java.util.List;
import java.util.Map;

/**
 * What a suite was found to hold.
 *
 * @param broken why a part could not be built or listed, by its name or by {@link #WHOLE}
 * @param unmatched the user's targets that stand for no benchmark here. Another revision may have
 *     some
 */
public record Listing(
    List<Benchmark> benchmarks, Map<String, String> broken, List<String> unmatched) {
  public static final String WHOLE = "";

  public static Listing broken(String reason) {
    return new Listing(List.of(), Map.of(WHOLE, reason), List.of());
  }
}
