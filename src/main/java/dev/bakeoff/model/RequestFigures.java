package dev.bakeoff.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import org.HdrHistogram.Histogram;

/** What one request of a mix or a scenario came to, in one trial or over several. */
public record RequestFigures(String name, long count, long errors, Latencies latencies) {
  /** Each request's figures over all these trials, in the study's order. */
  public static List<RequestFigures> pooled(List<Trial> trials) {
    return trials.stream()
        .flatMap(trial -> trial.outcome().all(Fact.BY_REQUEST).stream())
        .collect(groupingBy(RequestFigures::name, LinkedHashMap::new, toList()))
        .values()
        .stream()
        .map(RequestFigures::sum)
        .toList();
  }

  private static RequestFigures sum(List<RequestFigures> parts) {
    return new RequestFigures(
        parts.get(0).name,
        parts.stream().mapToLong(RequestFigures::count).sum(),
        parts.stream().mapToLong(RequestFigures::errors).sum(),
        Latencies.of(Latencies.pooled(parts.stream().map(RequestFigures::latencies).toList())));
  }

  public RequestFigures named(String other) {
    return new RequestFigures(other, count, errors, latencies);
  }

  /** The mean latency in seconds, or NaN if no request has one. */
  public double mean() {
    Histogram nanos = latencies.nanos();
    return nanos.getTotalCount() == 0 ? Double.NaN : nanos.getMean() / 1e9;
  }

  /** A percentile of latency in seconds, or NaN if no request has one. */
  public double percentile(double rank) {
    Histogram nanos = latencies.nanos();
    return nanos.getTotalCount() == 0 ? Double.NaN : nanos.getValueAtPercentile(rank) / 1e9;
  }
}
