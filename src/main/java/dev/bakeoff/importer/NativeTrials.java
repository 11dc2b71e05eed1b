package dev.bakeoff.importer;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.text.BadInput;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads what one process of Google Benchmark or criterion has saved, as a suite's trials. */
public final class NativeTrials {
  private static final Map<String, Double> UNITS = Map.of("ns", 1e-9, "us", 1e-6, "ms", 1e-3);

  /**
   * One of criterion's results.
   *
   * @param title what criterion prints for the id: cut short if long, and numbered if repeated
   */
  public record Titled(String id, String title, Outcome outcome, double timedSeconds) {}

  private NativeTrials() {}

  /**
   * The benchmarks in the order in which they ran, each with the mean of its repetitions.
   *
   * @throws BadInput if the text is not Google Benchmark's JSON
   */
  public static List<Outcome> ofGoogleBenchmark(String json, Metric callTime) {
    Metrics metrics = new Metrics(List.of());
    return GoogleBenchmarkImport.read(Json.parse(Recogniser.withNotFiniteQuoted(json)), metrics)
        .stream()
        .map(benchmark -> mean(benchmark.samples(), metrics, callTime))
        .toList();
  }

  /** The time of all the iterations in Google Benchmark's JSON. */
  public static double timedSecondsOfGoogleBenchmark(String json) {
    double seconds = 0;
    for (Node run : Json.parse(Recogniser.withNotFiniteQuoted(json)).get("benchmarks").items()) {
      if (run.get("real_time").isPresent() && !run.get("aggregate_name").isPresent()) {
        double unit = UNITS.getOrDefault(run.get("time_unit").text(), 1.0);
        seconds += run.get("iterations").number() * run.get("real_time").number() * unit;
      }
    }
    return seconds;
  }

  /**
   * The latest results below a folder, each with the time that criterion prints for it.
   *
   * @throws BadInput if one cannot be read
   */
  public static List<Titled> ofCriterion(Path folder, Metric callTime) {
    Metrics metrics = new Metrics(List.of());
    return CriterionImport.latestIn(folder).stream()
        .map(
            result ->
                new Titled(
                    result.id(),
                    result.title(),
                    mean(List.of(result.typical(metrics)), metrics, callTime),
                    result.timedSeconds()))
        .toList();
  }

  private static Outcome mean(List<Outcome> samples, Metrics metrics, Metric callTime) {
    Map<Metric, Double> means = new LinkedHashMap<>();
    for (Outcome sample : samples) {
      if (!sample.ok()) {
        return sample;
      }
      sample
          .values()
          .forEach(
              (metric, value) ->
                  means.merge(
                      inSuite(metrics.settled(metric), callTime),
                      value / samples.size(),
                      Double::sum));
    }
    return Outcome.measured(means);
  }

  private static Metric inSuite(Metric metric, Metric callTime) {
    if (metric.name().equals(callTime.name())) {
      return new Metric(metric.name() + " (counter)", metric.unit(), metric.better(), false)
          .with(Metric.Trait.UNDIRECTED);
    }
    return metric.name().equals(ImportedContender.TIME.name()) ? callTime : metric;
  }
}
