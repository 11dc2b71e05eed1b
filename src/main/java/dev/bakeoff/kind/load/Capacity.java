package dev.bakeoff.kind.load;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.kind.load.generator.Generator;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.RateTry;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.Options;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Quantities;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * The measured part of a trial under {@code --find-max-rate}: an open loop at one rate after
 * another.
 */
final class Capacity {
  private static final double FIRST_STEP = 1.2;
  private static final double LATER_STEP = 1.06;
  private static final int FEWEST_REQUESTS = 5;
  private static final Duration REST = Duration.ofMillis(100);
  private static final int MOST_PROBES = 10;

  /** A queue that grows by this share of the time would hold a limit only until the try ended. */
  private static final double MOST_GROWTH = 0.025;

  private static final double NEARLY_ALL_USERS = 0.7;

  private final Generator generator;
  private final Pace pace;
  private final Target target;
  private final Options options;
  private final RunContext context;
  private final List<Try> tries = new ArrayList<>();
  private long allRequests;

  /** {@code outcome} is OK if the rate held. */
  private record Try(double rate, LoadMetrics figures, Counts counts, Outcome outcome) {}

  /** The trial, with the counts of the rate that it is about. */
  record Found(Outcome outcome, Counts counts) {}

  Capacity(Generator generator, Pace pace, Target target, Options options, RunContext context) {
    this.generator = generator;
    this.pace = pace;
    this.target = target;
    this.options = options;
    this.context = context;
  }

  /**
   * @param guess an earlier trial's result, or else what a closed loop reached
   * @param chance from 0 to 1. Rounds that tried the same rates would agree more than they should
   */
  Found search(double guess, boolean isEarlierResult, double chance) {
    Found found = tryRates(guess, isEarlierResult, chance);
    return new Found(found.outcome.with(Fact.ALL_REQUESTS, allRequests), found.counts);
  }

  private Generator.Result run(Pace phase) {
    Generator.Result result = generator.run(phase);
    allRequests += result.counts().requests();
    return result;
  }

  private Found tryRates(double guess, boolean isEarlierResult, double chance) {
    double seconds = Quantities.seconds(requireNonNull(pace.duration()));
    double start = guess * (isEarlierResult ? 0.94 : 0.8) * (1 + 0.1 * chance);
    RateSearch search =
        new RateSearch(start, isEarlierResult ? LATER_STEP : FIRST_STEP, FEWEST_REQUESTS / seconds);
    for (OptionalDouble rate = search.next(); rate.isPresent(); rate = search.next()) {
      Pace open = pace.atRate(rate.getAsDouble());
      Generator.Result result =
          context.during("trying " + Amounts.format(open.rate(), "1/s"), () -> run(open));
      if (result.abortReason() != null) {
        return new Found(Outcome.failed(result.abortReason()), result.counts());
      }
      LoadMetrics figures = new LoadMetrics(result, open);
      Outcome outcome = figures.outcome(target, options);
      if (outcome.ok() && result.counts().backlog.grewBy(MOST_GROWTH * 0.8 * seconds)) {
        outcome = outcome.rejected(Status.FAILED, "its queue kept growing");
      }
      tries.add(new Try(open.rate(), figures, result.counts(), outcome));
      if (outcome.status() == Status.WRONG) {
        return new Found(outcome, result.counts());
      }
      search.tried(outcome.ok());
      if (!outcome.ok()) {
        drain();
      }
    }
    return found(search.highestHeld());
  }

  /** What the rates other than the one that was found came to. */
  Stream<Counts> otherCounts(Found found) {
    return tries.stream().map(Try::counts).filter(counts -> !counts.equals(found.counts));
  }

  /** Every request has been awaited, but a server may still be at work on those that timed out. */
  private void drain() {
    context.interruption().sleep(REST);
    for (int probes = 0;
        probes < MOST_PROBES && !run(pace.ofCount(1)).counts().anyReply();
        probes++) {
      context.interruption().sleep(REST);
    }
  }

  private Found found(double highest) {
    List<RateTry> rates =
        tries.stream()
            .map(
                each ->
                    new RateTry(
                        each.rate,
                        each.figures.value(LoadMetrics.P50),
                        each.figures.value(LoadMetrics.P99),
                        each.counts.errorRate(),
                        each.outcome.ok(),
                        limits(each.figures)))
            .toList();
    Try best =
        tries.stream()
            .filter(each -> each.rate == highest)
            .findFirst()
            .orElse(tries.get(tries.size() - 1));
    Outcome outcome = best.outcome.with(Fact.RATE_TRIES, rates);
    if (!outcome.ok()) {
      return new Found(
          outcome.rejected(
              Status.FAILED,
              "no rate held; even at "
                  + Amounts.format(best.rate, "1/s")
                  + ", "
                  + outcome.reason()),
          best.counts);
    }
    // One try cannot tell whether the generator limited the search, so that is asked afresh.
    List<Caveat> caveats = new ArrayList<>(outcome.caveats());
    caveats.removeIf(caveat -> caveat.is(CaveatCode.GENERATOR_BOUND));
    generatorsLimit(best)
        .ifPresent(message -> caveats.add(CaveatCode.GENERATOR_BOUND.general(message)));
    if (options.all(LoadOptions.SLO).stream()
        .anyMatch(limit -> best.figures.isThin(limit.metric()))) {
      caveats.add(
          CaveatCode.THIN_PERCENTILE.general(
              "A try has under 10 requests beyond the percentile of --slo, so a few decide it."
                  + " Raise --duration."));
    }
    Map<Metric, Double> values = new LinkedHashMap<>(Map.of(LoadMetrics.MAX_RATE, highest));
    values.putAll(outcome.values());
    return new Found(
        new Outcome(Status.OK, null, values, caveats, outcome.evidence()), best.counts);
  }

  private List<RateTry.Limit> limits(LoadMetrics figures) {
    return options.all(LoadOptions.SLO).stream()
        .filter(slo -> slo.metric().unit().equals("s"))
        .map(
            slo -> new RateTry.Limit(slo.metric().name(), slo.limit(), figures.value(slo.metric())))
        .filter(limit -> !Double.isNaN(limit.measured()))
        .toList();
  }

  private Optional<String> generatorsLimit(Try best) {
    Optional<Try> above =
        tries.stream()
            .filter(each -> each.rate > best.rate)
            .min(Comparator.comparingDouble(Try::rate));
    if (above.isEmpty()
        || best.figures.isGeneratorBound(target)
        || above.get().figures.isGeneratorBound(target)) {
      return Optional.of(
          "Bakeoff's own CPU was the limit, so the server may hold more than this. Give it more"
              + " --threads and cores.");
    }
    return needsNearlyAllUsers(best.rate)
        ? Optional.of(
            "Nearly all of Bakeoff's connections were in use, so the server may hold more than"
                + " this. Raise --connections.")
        : Optional.empty();
  }

  /** By Little's law, the rate times the latency is how many users are busy at once. */
  private boolean needsNearlyAllUsers(double rate) {
    double latencyThatFills = NEARLY_ALL_USERS * pace.users() / rate;
    if (tries.stream().anyMatch(each -> each.figures.value(LoadMetrics.MEAN) < latencyThatFills)) {
      return false;
    }
    // Near its own limit a server queues, which fills any number of users, so ask it at ease.
    Pace easy = pace.atRate(rate / 2);
    return new LoadMetrics(run(easy), easy).value(LoadMetrics.MEAN) >= latencyThatFills;
  }
}
