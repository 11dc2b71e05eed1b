package dev.bakeoff.model;

import java.util.List;

/**
 * What a bisection adds to the run of its two ends.
 *
 * @param histories the range, and then each merged branch that was entered
 * @param races in the order they ran. Each is one case, with commits as its contenders, oldest
 *     first
 */
public record BisectionRecord(List<History> histories, List<CaseRecord> races) {
  public History range() {
    return histories.get(0);
  }
}
