package dev.bakeoff.model;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** One rate that a search for the highest tried, with the latencies in seconds that it gave. */
public record RateTry(double rate, double median, double p99, double errorRate, boolean held) {
  /** The detail of a trial that has them, a line each. */
  public static final String DETAIL = "rates";

  public static String encode(List<RateTry> tries) {
    return tries.stream()
        .map(
            each ->
                (float) each.rate
                    + " "
                    + (float) each.median
                    + " "
                    + (float) each.p99
                    + " "
                    + (float) each.errorRate
                    + " "
                    + each.held)
        .collect(joining("\n"));
  }

  public static List<RateTry> in(Outcome trial) {
    return trial
        .details()
        .getOrDefault(DETAIL, "")
        .lines()
        .map(line -> line.split(" ", -1))
        .map(
            words ->
                new RateTry(
                    Double.parseDouble(words[0]),
                    Double.parseDouble(words[1]),
                    Double.parseDouble(words[2]),
                    Double.parseDouble(words[3]),
                    Boolean.parseBoolean(words[4])))
        .toList();
  }
}
