package dev.bakeoff.harness;

import dev.bakeoff.model.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * One benchmark of a suite, with its sub-benchmark and parameters chosen.
 *
 * @param name what reports call it, and what pairs it across contenders. It is unique in its suite,
 *     and does not depend on the checkout's path or on which other benchmarks there are
 * @param part what it is built or loaded with, such as its package or its file
 * @param id what the harness itself calls it
 * @param problem the outcome of every trial, if listing it has shown that it fails or is skipped
 */
public record Benchmark(String name, String part, String id, @Nullable Outcome problem) {
  public Benchmark(String name, String part, String id) {
    this(name, part, id, null);
  }
}
