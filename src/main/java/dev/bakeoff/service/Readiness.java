package dev.bakeoff.service;

import dev.bakeoff.process.signals.Interruption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Repeats checks until every argument has one that passed. */
public record Readiness(
    Duration timeout,
    Duration checkTimeout,
    Duration interval,
    Path directory,
    Interruption interruption) {
  /**
   * Returns what never came up, with the last reason for each; empty when all is ready.
   *
   * @param worthWaiting asked between attempts
   */
  public List<String> await(
      List<String> arguments, BooleanSupplier worthWaiting, Consumer<String> log) {
    return awaitChecks(arguments.stream().map(Check::anyOf).toList(), worthWaiting, log);
  }

  /** As {@link #await}, with each argument already split into its checks. */
  public List<String> awaitChecks(
      List<List<Check>> arguments, BooleanSupplier worthWaiting, Consumer<String> log) {
    Map<List<Check>, String> pending = new LinkedHashMap<>();
    arguments.forEach(checks -> pending.put(checks, ""));
    long end = System.nanoTime() + timeout.toNanos();
    while (true) {
      pending.replaceAll((checks, last) -> attempt(checks, last, log));
      pending.values().removeIf(String::isEmpty);
      if (pending.isEmpty() || System.nanoTime() >= end || !worthWaiting.getAsBoolean()) {
        return List.copyOf(pending.values());
      }
      interruption.sleep(Duration.ofNanos(Math.min(interval.toNanos(), end - System.nanoTime())));
    }
  }

  private String attempt(List<Check> checks, String last, Consumer<String> log) {
    StringJoiner failures = new StringJoiner(" or ");
    for (Check check : checks) {
      interruption.check();
      Optional<String> failure = check.attempt(checkTimeout, directory);
      if (failure.isEmpty()) {
        log.accept("ready: " + check);
        return "";
      }
      failures.add(check + " (" + failure.get() + ")");
    }
    if (!failures.toString().equals(last)) {
      log.accept("waiting for " + failures);
    }
    return failures.toString();
  }
}
