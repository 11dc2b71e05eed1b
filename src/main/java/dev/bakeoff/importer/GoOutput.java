package dev.bakeoff.importer;

import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import java.util.List;
import java.util.Optional;

/** What one of Go's test programs printed, for those who ran it themselves. */
public final class GoOutput {
  private final GoText text = new GoText();

  public GoOutput(String printed) {
    text.read(printed, "");
  }

  /** The figures of each result in turn, with the time of one call as {@code time}. */
  public List<Outcome> results(Metric time) {
    return GoImport.samples(text, time);
  }

  /** The message of the first benchmark that failed. */
  public Optional<String> failure() {
    return text.failures.all().stream()
        .filter(failure -> !failure.benchmark().isEmpty())
        .map(GoFailures.Failure::reason)
        .findFirst();
  }

  /** Go says so only when it is verbose. */
  public boolean skipped(String benchmark) {
    return text.skipped.stream().anyMatch(entry -> entry.name().equals(benchmark));
  }
}
