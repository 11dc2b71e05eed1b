package dev.bakeoff.load;

import static dev.bakeoff.model.Metric.Trait.DETAIL;
import static dev.bakeoff.model.Metric.Trait.LIMITED_BY_GENERATOR;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.load.driver.Feature;
import dev.bakeoff.load.driver.Target;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.Options;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a phase's counts into a trial's metrics, status and caveats. */
final class Figures {
  static final Metric THROUGHPUT =
      new Metric("throughput", "1/s", Metric.Better.HIGHER, false).with(LIMITED_BY_GENERATOR);
  static final Metric MEAN = Metric.seconds("latency_mean").with(DETAIL);
  static final Metric P50 = Metric.seconds("latency_p50").atPercentile(50);
  static final Metric P99 = Metric.seconds("latency_p99").atPercentile(99);
  static final Metric MAX = Metric.seconds("latency_max").atPercentile(100).with(DETAIL);
  private static final List<Metric> PERCENTILES =
      List.of(
          P50,
          Metric.seconds("latency_p90").atPercentile(90).with(DETAIL),
          P99,
          Metric.seconds("latency_p999").atPercentile(99.9).with(DETAIL));
  static final Metric MAX_RATE =
      new Metric("max_rate", "1/s", Metric.Better.HIGHER, false).with(LIMITED_BY_GENERATOR);
  static final Metric ERROR_RATE = Metric.count("error_rate");
  private static final Metric RECONNECTS = Metric.count("reconnects").with(DETAIL);
  private static final Metric SENT =
      Metric.bytes("bytes_sent").with(DETAIL, Metric.Trait.UNDIRECTED);
  private static final Metric RECEIVED =
      Metric.bytes("bytes_received").with(DETAIL, Metric.Trait.UNDIRECTED);
  static final List<String> NAMES =
      Stream.of(
              Stream.of(
                  THROUGHPUT,
                  MAX_RATE,
                  MEAN,
                  MAX,
                  ERROR_RATE,
                  Metric.REQUESTS,
                  RECONNECTS,
                  SENT,
                  RECEIVED),
              PERCENTILES.stream(),
              Arrays.stream(ErrorKind.values()).map(Figures::metric))
          .flatMap(metrics -> metrics)
          .map(Metric::name)
          .toList();
  private static final int FEWEST_BEYOND = 10;
  private static final double SATURATED = 0.9;

  private final Generator.Result result;
  private final Counts counts;
  private final Pace pace;

  Figures(Generator.Result result, Pace pace) {
    this.result = result;
    this.counts = result.counts();
    this.pace = pace;
  }

  private static Metric metric(ErrorKind kind) {
    return Metric.count("errors_" + Words.of(kind)).with(DETAIL);
  }

  private static double percentile(Metric metric) {
    return requireNonNull(metric.percentile());
  }

  /** Whether too few of these samples lie beyond a percentile for it to be judged. */
  static boolean isThin(String metric, double samples) {
    return PERCENTILES.stream()
        .anyMatch(
            each ->
                each.name().equals(metric)
                    && samples * (100 - percentile(each)) / 100 < FEWEST_BEYOND - 0.05);
  }

  static boolean isThin(Metric metric, long samples) {
    return metric.percentile() != null
        && !metric.equals(MAX)
        && (double) samples * (100 - percentile(metric)) / 100 < FEWEST_BEYOND - 0.05;
  }

  /** The seconds over which requests were offered; 0 where only their count is fixed. */
  private double offered() {
    return pace.duration() != null
        ? Quantities.seconds(pace.duration())
        : pace.rate() > 0 ? (double) pace.requests() / pace.rate() : 0;
  }

  Outcome outcome(Target target, Options options) {
    Map<String, String> details = new LinkedHashMap<>();
    details.put(Outcome.HISTOGRAM, Histograms.encode(counts.latency));
    details.put(
        Outcome.THIN,
        NAMES.stream()
            .filter(name -> isThin(name, (double) counts.latency.getTotalCount()))
            .collect(joining(",")));
    details.put("client_cpu_seconds", Amounts.fixed(result.cpuSeconds(), 3));
    Outcome outcome =
        new Outcome(Status.OK, null, values(target), caveats(target, options), details);
    double errorRate = counts.errorRate();
    if (errorRate <= mostErrors(options) && counts.right > 0) {
      return broken(options)
          .map(limit -> outcome.rejected(Status.FAILED, "it broke " + limit))
          .orElse(outcome);
    }
    boolean wrong = 2 * counts.errors(ErrorKind.BODY) > counts.errorCount();
    return outcome.rejected(
        wrong ? Status.WRONG : Status.FAILED,
        Amounts.grouped(counts.errorCount())
            + " of "
            + Amounts.grouped(counts.requests())
            + " requests ("
            + Amounts.percent(errorRate)
            + ") went wrong: "
            + counts.errors.entrySet().stream()
                .map(entry -> entry.getKey().counted(entry.getValue()))
                .collect(joining(", "))
            + counts.samples.values().stream().map(sample -> "\n" + sample).collect(joining()));
  }

  /** A limit on error_rate in --slo takes the place of the default of --max-errors. */
  static double mostErrors(Options options) {
    boolean hasOwnLimit =
        options.all(LoadOptions.SLO).stream().anyMatch(limit -> limit.metric().equals(ERROR_RATE));
    return hasOwnLimit && !options.has(LoadOptions.MAX_ERRORS)
        ? 1
        : options.get(LoadOptions.MAX_ERRORS);
  }

  /** The first limit of --slo that does not hold. */
  private Optional<String> broken(Options options) {
    return options.all(LoadOptions.SLO).stream()
        .filter(limit -> !limit.holds(value(limit.metric())))
        .findFirst()
        .map(
            limit ->
                limit.describe(value(limit.metric()))
                    + counts.samples.values().stream()
                        .filter(unused -> limit.metric().equals(ERROR_RATE))
                        .map(sample -> "\n" + sample)
                        .collect(joining()));
  }

  /** Of the throughput, the error rate or any latency. */
  double value(Metric metric) {
    if (metric.percentile() != null) {
      return Math.min(counts.slowest, counts.latency.getValueAtPercentile(percentile(metric)))
          / 1e9;
    }
    return metric.equals(MEAN)
        ? counts.meanSeconds()
        : metric.equals(ERROR_RATE) ? counts.errorRate() : throughput();
  }

  boolean isGeneratorBound(Target target) {
    return result.busiestShare() >= SATURATED && !pace.burst() && !target.isEmbedded();
  }

  private Map<Metric, Double> values(Target target) {
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(THROUGHPUT, throughput());
    if (counts.latency.getTotalCount() > 0) {
      values.put(MEAN, counts.meanSeconds());
      PERCENTILES.forEach(each -> values.put(each, value(each)));
      values.put(MAX, counts.slowest / 1e9);
    }
    values.put(ERROR_RATE, counts.errorRate());
    Arrays.stream(ErrorKind.values())
        .forEach(kind -> values.put(metric(kind), (double) counts.errors(kind)));
    values.put(Metric.REQUESTS, (double) counts.requests());
    values.put(RECONNECTS, (double) counts.reconnects);
    if (target.protocol().has(Feature.BYTE_COUNTS)) {
      values.put(SENT, (double) counts.sent);
      values.put(RECEIVED, (double) counts.received);
    }
    return values;
  }

  private double throughput() {
    Double sliced = result.slicedThroughput();
    if (sliced != null) {
      return sliced;
    }
    return pace.burst()
        ? Throughput.rate(counts.right, counts.lastEnd(), 0)
        : Throughput.of(counts.shares, offered());
  }

  /** Whether requests were left over at the end, and not just a slow one or two. */
  private boolean endedWithBacklog() {
    // Late is beyond what the quickest request needed, and beyond a passing delay.
    double late = offered() + counts.latency.getMinValue() / 1e9 + Math.max(0.05, offered() / 10);
    long lateConnections = counts.shares.stream().filter(share -> share.end() > late).count();
    return 2 * lateConnections > counts.shares.size()
        || lateConnections > Math.max(2, counts.requests() / 100);
  }

  private List<Caveat> caveats(Target target, Options options) {
    List<Caveat> caveats = new ArrayList<>();
    if (counts.right == 0) {
      return caveats;
    }
    if (isGeneratorBound(target)) {
      caveats.add(
          CaveatCode.GENERATOR_BOUND.general(
              "Bakeoff's own CPU was the limit, so the server may be faster than this. Give it more"
                  + " --threads and cores, or compare latency at a fixed --rate."));
    }
    if (pace.duration() != null && counts.meanSeconds() > offered() / 10) {
      caveats.add(
          CaveatCode.SHORT_TRIAL.general(
              "The mean latency is over a tenth of the trial, so starting and stopping weigh on the"
                  + " figures. Raise --duration."));
    }
    if (pace.rate() > 0 && endedWithBacklog()) {
      caveats.add(
          CaveatCode.OVERLOADED.general(
              "Requests were offered faster than they were answered, so the latency is mostly"
                  + " queueing, and grows with --duration. Lower --rate, or raise --connections if"
                  + " the server has room."));
    }
    if (counts.redirects > 0 && !options.has(LoadOptions.EXPECT_STATUS)) {
      caveats.add(
          CaveatCode.REDIRECTS.general(
              "Some replies were redirects, which are not followed, so this measures the redirect"
                  + " and not the page. Use the final URL, or accept them with --expect-status."));
    }
    return caveats;
  }
}
