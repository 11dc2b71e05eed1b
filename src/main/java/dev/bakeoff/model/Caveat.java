package dev.bakeoff.model;

import org.jspecify.annotations.Nullable;

/**
 * A reason to doubt a figure.
 *
 * @param contender whom it concerns, or null for the whole case
 * @param message what was seen, and what to do
 */
public record Caveat(String code, @Nullable String contender, String message) {
  public static final String GENERATOR_BOUND = "generator_bound";
  public static final String NO_SAMPLES = "no_samples";
  public static final String THIN_PERCENTILE = "thin_percentile";

  public static Caveat general(String code, String message) {
    return new Caveat(code, null, message);
  }
}
