package dev.bakeoff.importer;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Node;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.stats.ReportedSummary;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Google Benchmark's JSON. A repetition is one sample; aggregates only stand in for them. */
final class GoogleBenchmarkImport {
  private static final String REMEDY = "Compare fresh processes with bakeoff run.";

  /** Older versions mark an aggregate only by the end of its name. */
  private static final Pattern AGGREGATE_NAME =
      Pattern.compile("(.*)_(mean|median|stddev|cv|BigO|RMS)");

  /** Every number of an entry but these is a counter. */
  private static final Set<String> NOT_COUNTERS =
      Set.of(
          "family_index",
          "per_family_instance_index",
          "repetitions",
          "repetition_index",
          "threads",
          "iterations",
          "real_time",
          "cpu_time");

  private final Metrics metrics;
  private final Identity identity;
  private final List<Node> repetitions = new ArrayList<>();
  private final Map<String, Node> aggregates = new LinkedHashMap<>();

  private GoogleBenchmarkImport(String name, Metrics metrics) {
    this.metrics = metrics;
    String stem = name.replaceAll("/(repeats|iterations|min_time|min_warmup_time):[^/]*", "");
    identity = new Identity(name, stem, "", Map.of());
  }

  static boolean recognises(Node json) {
    return json.get("benchmarks").value() instanceof List
        && json.get("benchmarks").items().stream()
            .anyMatch(
                item -> item.get("real_time").isPresent() || item.get("run_type").isPresent());
  }

  static List<ImportedContender> read(Node json, Metrics metrics) {
    metrics.alias("real_time", ImportedContender.TIME.name());
    metrics.usually("allocs_per_iter", Metric.Better.LOWER);
    Map<String, GoogleBenchmarkImport> benchmarks = new LinkedHashMap<>();
    for (Node entry : json.get("benchmarks").items()) {
      String written = entry.get("name").text();
      Matcher suffixed = AGGREGATE_NAME.matcher(written);
      boolean bySuffix = !"iteration".equals(entry.get("run_type").value()) && suffixed.matches();
      String aggregate = bySuffix ? suffixed.group(2) : entry.get("aggregate_name").textOrNull();
      if ("BigO".equals(aggregate) || "RMS".equals(aggregate)) {
        // These describe a curve through a family of benchmarks, and are no measurements.
        continue;
      }
      String name =
          requireNonNullElse(
              entry.get("run_name").textOrNull(), bySuffix ? suffixed.group(1) : written);
      // Two benchmarks can be registered under one name.
      String key =
          entry.get("family_index").value()
              + " "
              + entry.get("per_family_instance_index").value()
              + " "
              + name;
      GoogleBenchmarkImport benchmark =
          benchmarks.computeIfAbsent(key, unused -> new GoogleBenchmarkImport(name, metrics));
      if (aggregate == null) {
        benchmark.repetitions.add(entry);
      } else {
        benchmark.aggregates.put(aggregate, entry);
      }
    }
    Node context = json.get("context");
    return benchmarks.values().stream()
        .map(
            benchmark ->
                benchmark
                    .series()
                    .withSetting("the CPU count", context.get("num_cpus").textOrNull())
                    .withSetting(
                        "the library's build", context.get("library_build_type").textOrNull()))
        .toList();
  }

  private ImportedContender series() {
    List<Outcome> samples = new ArrayList<>();
    for (Node entry : repetitions) {
      if (entry.get("error_occurred").isTrue()) {
        return ImportedContender.of(identity, samples).failed(message(entry, "error_message"));
      }
      if (!entry.get("skipped").isTrue()) {
        samples.add(Outcome.measured(values(entry)));
      }
    }
    if (samples.isEmpty() && !repetitions.isEmpty()) {
      return ImportedContender.rejected(
          identity, Status.UNSUPPORTED, "skipped: " + message(repetitions.get(0), "skip_message"));
    }
    ImportedContender series =
        samples.isEmpty() ? summarised() : ImportedContender.of(identity, samples);
    return series.inProcesses(
        1, samples.size() == 1 ? "A verdict needs --benchmark_repetitions=3 or more." : REMEDY);
  }

  private static String message(Node entry, String key) {
    String message = requireNonNullElse(entry.get(key).textOrNull(), "");
    return message.isBlank() ? "the benchmark gave no reason" : message;
  }

  private ImportedContender summarised() {
    Node mean = aggregates.get("mean");
    if (mean == null) {
      throw new BadInput(identity.name() + " has neither repetitions nor their mean");
    }
    Map<Metric, Double> medians = aggregate("median");
    Map<Metric, Double> deviations = aggregate("stddev");
    Outcome outcome = Outcome.measured(Map.of());
    for (Map.Entry<Metric, Double> entry : values(mean).entrySet()) {
      Metric metric = entry.getKey();
      outcome =
          new ReportedSummary(
                  entry.getValue(),
                  medians.getOrDefault(metric, Double.NaN),
                  deviations.getOrDefault(metric, Double.NaN),
                  Double.NaN,
                  Double.NaN,
                  Repetitions.numberOrNan(mean.get("repetitions")))
              .addTo(outcome, metric);
    }
    return ImportedContender.summarised(
        identity, outcome, "Leave out --benchmark_report_aggregates_only to save them.");
  }

  private Map<Metric, Double> aggregate(String name) {
    Node entry = aggregates.get(name);
    return entry == null ? Map.of() : values(entry);
  }

  private Map<Metric, Double> values(Node entry) {
    Map<Metric, Double> values = new LinkedHashMap<>();
    String timeUnit = requireNonNullElse(entry.get("time_unit").textOrNull(), "ns");
    put(values, ImportedContender.TIME.name(), timeUnit, entry.get("real_time"));
    if (entry.get("cpu_time").isPresent()) {
      put(values, "cpu_time", timeUnit, entry.get("cpu_time"));
    }
    for (Node counter : entry.members()) {
      if (counter.value() instanceof Number && !NOT_COUNTERS.contains(counter.key())) {
        String name =
            counter.key().equals(ImportedContender.TIME.name()) ? "time (counter)" : counter.key();
        put(values, name, counterUnit(name), counter);
      }
    }
    return values;
  }

  /** The file does not say whether a user's counter is a rate. */
  private static String counterUnit(String name) {
    return switch (name) {
      case "bytes_per_second" -> "B/s";
      case "items_per_second" -> "items/s";
      case "max_bytes_used", "total_allocated_bytes", "net_heap_growth" -> "B";
      default -> "";
    };
  }

  private void put(Map<Metric, Double> values, String name, String unit, Node value) {
    Metrics.Scaled scaled = metrics.read(name, unit);
    values.put(scaled.metric(), value.number() * scaled.factor());
  }
}
