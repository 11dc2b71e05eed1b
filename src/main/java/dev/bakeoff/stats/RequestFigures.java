package dev.bakeoff.stats;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Trial;
import dev.bakeoff.text.BadInput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** What one sort of request came to, in one trial or over all of a contender's. */
public record RequestFigures(String name, long count, long errors, Histogram nanos) {
  /** The detail of a trial that has them, a line each. */
  public static final String DETAIL = "by_request";

  public static String encode(List<RequestFigures> all) {
    return all.stream()
        .map(
            each ->
                each.count
                    + " "
                    + each.errors
                    + " "
                    + Histograms.encode(each.nanos)
                    + " "
                    + each.name.replaceAll("\\R", " "))
        .collect(joining("\n"));
  }

  /** In the study's order; empty unless it has several sorts. */
  public static List<RequestFigures> of(ContenderResult contender) {
    Map<String, RequestFigures> byName = new LinkedHashMap<>();
    for (Trial trial : contender.trials()) {
      try {
        for (String line : trial.outcome().details().getOrDefault(DETAIL, "").lines().toList()) {
          String[] words = line.split(" ", 4);
          RequestFigures own =
              new RequestFigures(
                  words[3],
                  Long.parseLong(words[0]),
                  Long.parseLong(words[1]),
                  Histograms.decode(words[2]));
          byName.merge(own.name, own, RequestFigures::plus);
        }
      } catch (DataFormatException | RuntimeException e) {
        throw new BadInput(
            "the requests of " + contender.name() + " in round " + trial.round() + " are damaged");
      }
    }
    return List.copyOf(byName.values());
  }

  private RequestFigures plus(RequestFigures other) {
    Histogram both = new Histogram(nanos.getNumberOfSignificantValueDigits());
    both.add(nanos);
    both.add(other.nanos);
    return new RequestFigures(name, count + other.count, errors + other.errors, both);
  }

  /** In seconds; NaN if no request has a latency. */
  public double mean() {
    return nanos.getTotalCount() == 0 ? Double.NaN : nanos.getMean() / 1e9;
  }

  /** Likewise. */
  public double percentile(double rank) {
    return nanos.getTotalCount() == 0 ? Double.NaN : nanos.getValueAtPercentile(rank) / 1e9;
  }
}
