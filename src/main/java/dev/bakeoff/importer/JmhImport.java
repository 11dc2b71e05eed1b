package dev.bakeoff.importer;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Node;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.stats.ReportedSummary;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** JMH's {@code -rf json}. A fork is one sample, if there are enough of them. */
public final class JmhImport {
  private static final List<String> MODES = List.of("thrpt", "avgt", "sample", "ss");

  /** JMH's {@code scoreError} is half of a 99.9% interval. */
  private static final double ERROR_LEVEL = 0.001;

  private final Node benchmark;
  private final Metrics metrics;
  private final String mode;
  private final Node primary;
  private final int plannedForks;
  private final int plannedIterations;
  private final double batchSize;

  private JmhImport(Node benchmark, Metrics metrics) {
    this.benchmark = benchmark;
    this.metrics = metrics;
    mode = benchmark.get("mode").text();
    // The mode says which way is better, so an unknown one cannot be taken for a time.
    if (!MODES.contains(mode)) {
      throw new BadInput("the mode '" + mode + "' is not one of " + String.join(", ", MODES));
    }
    primary = benchmark.get("primaryMetric");
    plannedForks = (int) Math.max(1, benchmark.get("forks").numberOr(1));
    plannedIterations = (int) benchmark.get("measurementIterations").numberOr(1);
    batchSize = Math.max(1, benchmark.get("measurementBatchSize").numberOr(1));
  }

  static boolean recognises(Node json) {
    return json.value() instanceof List
        && json.items().stream().anyMatch(item -> item.get("primaryMetric").isPresent());
  }

  static List<ImportedContender> read(Node json, Metrics metrics) {
    return json.items().stream().map(item -> new JmhImport(item, metrics).series()).toList();
  }

  /** What reports call a benchmark with these values of its parameters. */
  public static String nameOf(String method, Map<String, String> parameters) {
    return method + (parameters.isEmpty() ? "" : " (" + CaseHeader.label(parameters) + ")");
  }

  /** The metrics of a result that has one fork, each as the mean of its iterations. */
  public static Map<Metric, Double> means(Node result) {
    Metrics metrics = new Metrics(List.of());
    ImportedContender series = new JmhImport(result, metrics).series();
    Map<Metric, Double> means = new LinkedHashMap<>();
    for (Metric metric : series.metrics()) {
      series.samples().stream()
          .flatMap(sample -> Stream.ofNullable(sample.values().get(metric)))
          .mapToDouble(Double::doubleValue)
          .average()
          .ifPresent(mean -> means.put(metrics.settled(metric), mean));
    }
    return means;
  }

  private ImportedContender series() {
    String name = mode.equals("thrpt") ? "throughput" : ImportedContender.TIME.name();
    metrics.state(name, direction());
    Metrics.Scaled scaled = perCall(name, primary.get("scoreUnit").text());
    List<double[]> forks = forks(primary);
    ImportedContender series = forks.isEmpty() ? summarised(scaled) : sampled(scaled, forks);
    for (Node secondary : benchmark.get("secondaryMetrics").members()) {
      series = withSecondary(series, secondary);
    }
    return series.withSetting("the thread count", benchmark.get("threads").textOrNull());
  }

  /** JMH's "op" is a whole batch of calls, so benchmarks with other batches would not compare. */
  private Metrics.Scaled perCall(String name, String unit) {
    Metrics.Scaled scaled = metrics.read(name, unit);
    double factor = unit.startsWith("ops/") ? batchSize : unit.endsWith("/op") ? 1 / batchSize : 1;
    return new Metrics.Scaled(scaled.metric(), scaled.factor() * factor);
  }

  private Metric.Better direction() {
    return mode.equals("thrpt") ? Metric.Better.HIGHER : Metric.Better.LOWER;
  }

  private Identity identity() {
    String method = benchmark.get("benchmark").text();
    Map<String, String> parameters = benchmark.get("params").textsByKey();
    return new Identity(
        nameOf(method, parameters),
        method + new TreeMap<>(parameters),
        requireNonNullElse(benchmark.get("threads").textOrNull(), ""),
        Map.of(Identity.MODE, mode));
  }

  private ImportedContender summarised(Metrics.Scaled scaled) {
    return ImportedContender.summarised(
        identity(),
        summary(primary).times(scaled.factor()).addTo(Outcome.measured(Map.of()), scaled.metric()),
        "JMH saves them unless jmh.json.rawData is false.");
  }

  private ImportedContender sampled(Metrics.Scaled scaled, List<double[]> forks) {
    ImportedContender series =
        ImportedContender.of(
            identity(),
            Repetitions.adding(
                List.of(), scaled.metric(), Repetitions.ofProcesses(forks), scaled.factor()));
    long found = forks.stream().mapToLong(fork -> fork.length).sum();
    long planned = (long) plannedForks * plannedIterations;
    if (found < planned) {
      series =
          series.with(
              CaveatCode.INCOMPLETE_ROUNDS,
              "The file has "
                  + found
                  + " of its "
                  + planned
                  + " iterations. Look in JMH's output for a fork that failed.");
    }
    return forks.size() < Repetitions.FEWEST_PROCESSES
        ? series.inProcesses(forks.size(), "Run JMH with -f 5 or more.")
        : series;
  }

  private ImportedContender withSecondary(ImportedContender series, Node score) {
    // Older versions of JMH put a dot before the names of a profiler's metrics.
    String name = score.key().replace("·", "");
    String unit = score.get("scoreUnit").text();
    List<double[]> forks = forks(score);
    if (forks.isEmpty() && Double.isNaN(Repetitions.numberOrNan(score.get("score")))) {
      return series;
    }
    // JMH counts what it allocates itself, which in a single shot is most of the figure.
    if (mode.equals("ss") && name.startsWith("gc.alloc.")) {
      return series;
    }
    if (name.startsWith("gc.")) {
      metrics.usually(name, Metric.Better.LOWER);
    }
    if (series.metrics().get(0).name().equals(name)) {
      name += " (secondary)";
    }
    metrics.alias(score.key(), name);
    // A name without a dot is a benchmark's own counter or a method of its group.
    Metrics.Scaled scaled = name.contains(".") ? perCall(name, unit) : metrics.read(name, unit);
    if (!forks.isEmpty()) {
      return series.withSamples(
          Repetitions.adding(
              series.samples(), scaled.metric(), Repetitions.ofProcesses(forks), scaled.factor()));
    }
    List<Outcome> samples = new ArrayList<>(series.samples());
    samples.set(0, summary(score).times(scaled.factor()).addTo(samples.get(0), scaled.metric()));
    return series.withSamples(samples);
  }

  /** The iterations of each fork that has any. A profiler gives "NaN" where it saw nothing. */
  private static List<double[]> forks(Node score) {
    boolean histograms = score.get("rawDataHistogram").isPresent();
    return score.get(histograms ? "rawDataHistogram" : "rawData").items().stream()
        .filter(fork -> fork.value() instanceof List)
        .map(
            fork ->
                fork.items().stream()
                    .mapToDouble(histograms ? JmhImport::histogramMean : Repetitions::numberOrNan)
                    .filter(Double::isFinite)
                    .toArray())
        .filter(iterations -> iterations.length > 0)
        .toList();
  }

  private ReportedSummary summary(Node score) {
    // In sample mode the interval is over single calls, and the file does not count them.
    double count = mode.equals("sample") ? Double.NaN : (double) plannedForks * plannedIterations;
    double error = Repetitions.numberOrNan(score.get("scoreError"));
    Node percentiles = score.get("scorePercentiles");
    return new ReportedSummary(
        score.get("score").number(),
        Repetitions.numberOrNan(percentiles.get("50.0")),
        ReportedSummary.stddevOfInterval(error, ERROR_LEVEL, count),
        Repetitions.numberOrNan(percentiles.get("0.0")),
        Repetitions.numberOrNan(percentiles.get("100.0")),
        count);
  }

  /** An iteration in sample mode is a list of values with their counts. */
  private static double histogramMean(Node iteration) {
    double sum = 0;
    double count = 0;
    for (Node bucket : iteration.items()) {
      double[] pair = Repetitions.numbers(bucket, 2);
      if (pair == null) {
        throw new BadInput("\"rawDataHistogram\" is malformed");
      }
      sum += pair[0] * pair[1];
      count += pair[1];
    }
    return sum / count;
  }
}
