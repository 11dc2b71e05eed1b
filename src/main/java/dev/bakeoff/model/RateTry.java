package dev.bakeoff.model;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** One rate that a search for the highest tried, with the latencies in seconds that it gave. */
public record RateTry(
    double rate, double median, double p99, double errorRate, boolean held, List<Limit> limits) {
  /** The detail of a trial that has them, a line each. */
  public static final String DETAIL = "rates";

  private static final int WORDS_BEFORE_LIMITS = 5;
  private static final int WORDS_OF_A_LIMIT = 3;

  /** The most seconds that {@code --slo} allows a latency, and how many it took at this rate. */
  public record Limit(String metric, double allowed, double measured) {}

  public static String encode(List<RateTry> tries) {
    return tries.stream().map(RateTry::line).collect(joining("\n"));
  }

  private String line() {
    return (float) rate
        + " "
        + (float) median
        + " "
        + (float) p99
        + " "
        + (float) errorRate
        + " "
        + held
        + limits.stream()
            .map(
                each ->
                    " " + each.metric + " " + (float) each.allowed + " " + (float) each.measured)
            .collect(joining());
  }

  public static List<RateTry> in(Outcome trial) {
    return trial.details().getOrDefault(DETAIL, "").lines().map(RateTry::parse).toList();
  }

  private static RateTry parse(String line) {
    String[] words = line.split(" ", -1);
    List<Limit> limits = new ArrayList<>();
    for (int i = WORDS_BEFORE_LIMITS; i + WORDS_OF_A_LIMIT <= words.length; i += WORDS_OF_A_LIMIT) {
      limits.add(
          new Limit(words[i], Double.parseDouble(words[i + 1]), Double.parseDouble(words[i + 2])));
    }
    return new RateTry(
        Double.parseDouble(words[0]),
        Double.parseDouble(words[1]),
        Double.parseDouble(words[2]),
        Double.parseDouble(words[3]),
        Boolean.parseBoolean(words[4]),
        limits);
  }
}
