package dev.bakeoff.kind.load;

import static dev.bakeoff.model.Metric.Trait.DETAIL;
import static dev.bakeoff.model.Metric.Trait.LIMITED_BY_GENERATOR;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.counts.Throughput;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.kind.load.generator.Generator;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.reply.ErrorKind;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Evidence;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.ReplySort;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.Timing;
import dev.bakeoff.plan.Options;
import dev.bakeoff.stats.EmptyReplies;
import dev.bakeoff.stats.Percentiles;
import dev.bakeoff.stats.RequestResult;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a phase's counts into a trial's metrics, status and caveats. */
public final class LoadMetrics {
  public static final Metric THROUGHPUT =
      new Metric("throughput", "1/s", Metric.Better.HIGHER, false).with(LIMITED_BY_GENERATOR);
  public static final Metric MEAN = RequestResult.MEAN;
  static final Metric P50 = latency("latency_p50");
  static final Metric P99 = latency("latency_p99");
  public static final Metric MAX = Percentiles.HIGHEST;
  private static final List<Metric> PERCENTILES =
      List.of(P50, latency("latency_p90").with(DETAIL), P99, latency("latency_p999").with(DETAIL));
  static final Metric MAX_RATE =
      new Metric("max_rate", "1/s", Metric.Better.HIGHER, false).with(LIMITED_BY_GENERATOR);
  public static final Metric ERROR_RATE = Metric.count("error_rate").with(Metric.Trait.SHARE);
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
                  EmptyReplies.RATE,
                  Metric.REQUESTS,
                  RECONNECTS,
                  SENT,
                  RECEIVED,
                  Timing.EVENTS_PER_SECOND),
              StreamMetrics.USUAL.stream(),
              PERCENTILES.stream(),
              Arrays.stream(ErrorKind.values()).map(LoadMetrics::metric))
          .flatMap(metrics -> metrics)
          .map(Metric::name)
          .toList();

  /** A generator that is busy for this share of the time limits the load itself. */
  private static final double SATURATED = 0.9;

  private final Generator.Result result;
  private final Counts counts;
  private final Pace pace;
  private final StreamMetrics streams;

  LoadMetrics(Generator.Result result, Pace pace) {
    this.result = result;
    this.counts = result.counts();
    this.pace = pace;
    streams = new StreamMetrics(counts);
  }

  private static Metric metric(ErrorKind kind) {
    return Metric.count("errors_" + Words.of(kind)).with(DETAIL);
  }

  private static Metric latency(String name) {
    return Percentiles.named(name).orElseThrow();
  }

  Outcome outcome(Target target, Options options) {
    List<String> thin =
        Stream.concat(
                PERCENTILES.stream(),
                StreamMetrics.USUAL.stream().filter(each -> streams.samples(each) > 0))
            .filter(this::isThin)
            .map(Metric::name)
            .toList();
    Evidence evidence =
        Evidence.NONE
            .with(Fact.LATENCIES, Latencies.of(counts.latency))
            .with(Fact.THIN_METRICS, thin)
            .with(Fact.GENERATOR_CPU_SECONDS, result.cpuSeconds());
    Outcome outcome = new Outcome(Status.OK, null, values(target), caveats(target), evidence);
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

  boolean isThin(Metric metric) {
    return Percentiles.isThin(metric, (double) streams.samples(metric));
  }

  /** Of any metric that --slo can limit; NaN for a time that no reply had. */
  double value(Metric metric) {
    if (metric.equals(Timing.EVENTS_PER_SECOND)) {
      return streams.eventsPerSecond(throughput());
    }
    if (StreamMetrics.includes(metric.name())) {
      return streams.seconds(metric);
    }
    if (metric.percentile() != null) {
      return Percentiles.seconds(metric, counts.latency, counts.slowest / 1e9);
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
    values.putAll(streams.values(throughput()));
    values.put(ERROR_RATE, counts.errorRate());
    if (target.protocol().has(Feature.COMMANDS) && counts.right > 0) {
      values.put(
          EmptyReplies.RATE,
          (double) counts.replies.total(ReplySort.EMPTY) / (double) counts.right);
    }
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
        : Throughput.of(counts.shares, pace.offeredSeconds());
  }

  private List<Caveat> caveats(Target target) {
    List<Caveat> caveats = new ArrayList<>();
    if (counts.right == 0) {
      return caveats;
    }
    if (isGeneratorBound(target)) {
      caveats.add(
          CaveatCode.GENERATOR_BOUND.general(
              "Bakeoff's own CPU was the limit, so the server may be faster than this. Give it more"
                  + " --threads and cores, or compare latency at a "
                  + (pace.rate() > 0 ? "lower" : "fixed")
                  + " --rate."));
    }
    if (counts.events().streams() > 0 && counts.events().events() == 0) {
      caveats.add(
          CaveatCode.NO_EVENTS.general(
              "The replies say that they are streams, but none had an event. A server-sent event"
                  + " needs data and a blank line after it; look at a reply with curl -N."));
    }
    if (pace.duration() != null && counts.meanSeconds() > pace.offeredSeconds() / 10) {
      caveats.add(
          CaveatCode.SHORT_TRIAL.general(
              "The mean latency is over a tenth of the trial, so starting and stopping weigh on the"
                  + " figures. Raise --duration."));
    }
    return caveats;
  }
}
