package dev.bakeoff.kind.load;

import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.counts.StepCounts;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Protocol;
import dev.bakeoff.kind.load.generator.Workload;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.options.TrafficOptions;
import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.kind.load.traffic.Traffic;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Latencies;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Follows a contender's steps over its trials, since one that is rare may hide under --max-errors.
 */
final class StepLedger {
  /** One lost connection or time-out may be bad luck, and so may one odd line of a log. */
  private static final int FEWEST_ACCIDENTS = 3;

  /** With the warm-ups, and with every rate that a search tried. */
  private final Counts all = new Counts();

  private final Counts measured = new Counts();

  /** Two HTTP servers are paired by name alone, since the groups of two logs may be anything. */
  static boolean pairsByPlace(Protocol protocol) {
    return !protocol.has(Feature.METHODS);
  }

  /** Takes requests that are in no trial's figures. */
  void note(Counts counts) {
    all.add(counts);
  }

  /**
   * Adds each step's figures to a trial, and fails it if a step has never worked or nothing was
   * compared.
   */
  Outcome complete(Outcome outcome, Counts counts, Workload workload, Options options) {
    all.add(counts);
    measured.add(counts);
    List<Step> steps = workload.traffic().measuredSteps();
    Protocol protocol = workload.destination().target().protocol();
    Outcome whole = outcome;
    if (steps.size() > 1 && !outcome.values().isEmpty()) {
      whole = whole.with(Fact.BY_REQUEST, figures(workload.traffic(), counts));
      whole = pairsByPlace(protocol) ? whole.with(Fact.PAIRS_BY_PLACE, true) : whole;
    }
    if (Stream.of(Feature.METHODS, Feature.STREAMS, Feature.COMMANDS).anyMatch(protocol::has)
        && counts.right > 0) {
      whole = whole.with(Fact.REPLIES, counts.replies.from(steps.get(0).index()));
    }
    whole =
        StreamMetrics.withEvidence(
            whole, steps.stream().map(step -> counts.of(step).times).toList());
    // A broken step drives a search down to a rate so low that it may fail for any other cause.
    boolean mayHideStep =
        whole.get(Fact.RATE_TRIES).isPresent() && whole.status() == Status.FAILED && all.right > 0;
    if ((!whole.ok() && !mayHideStep) || steps.size() < 2) {
      return withComparison(whole, workload);
    }
    boolean isReplay = options.has(TrafficOptions.REPLAY);
    for (Step step : steps) {
      StepCounts own = all.of(step);
      boolean surely = (own.refusals > 0 && !isReplay) || own.errors >= FEWEST_ACCIDENTS;
      if (own.right == 0 && surely && options.get(LoadOptions.MAX_ERRORS) < 1) {
        return whole.rejected(
            Status.FAILED,
            step.name()
                + " always went wrong ("
                + Words.count(own.errors, "time")
                + ")\n"
                + own.sample);
      }
    }
    Optional<Caveat> unsent =
        steps.stream()
            .filter(step -> !isReplay && counts.of(step).right + counts.of(step).errors == 0)
            .findFirst()
            .map(step -> unsent(step, options.has(TrafficOptions.STEPS)));
    return withComparison(unsent.map(whole::withCaveat).orElse(whole), workload);
  }

  /**
   * A mix may miss a rare request by chance. A scenario that has never reached a step has measured
   * only its beginning.
   */
  private Caveat unsent(Step step, boolean inOrder) {
    return inOrder && measured.of(step).right + measured.of(step).errors == 0
        ? CaveatCode.UNSENT_STEP.general(
            "No user got as far as "
                + step.name()
                + ", so its figures are of the scenario's first steps alone. Raise -n or -z, or"
                + " lower --connections.")
        : CaveatCode.UNSENT_REQUEST.general(
            "A trial never sent "
                + step.name()
                + ", so its figures leave that out. Raise -n or -z.");
  }

  private Outcome withComparison(Outcome outcome, Workload workload) {
    Traffic traffic = workload.traffic();
    long wanted =
        traffic.steps().size() < 2
            ? measured.right
            : traffic.measuredSteps().stream()
                .filter(step -> step.rules().compared())
                .mapToLong(step -> measured.of(step).right)
                .sum();
    if (!outcome.ok() || workload.expected().references() == null) {
      return outcome;
    }
    if (!measured.comparedContent) {
      return outcome.rejected(
          Status.FAILED,
          "--same-output compared nothing, since "
              + (measured.compared == 0
                  ? "none of its requests has a reply of the baseline's"
                  : "every reply was empty; leave it out, or ask for something with a body"));
    }
    return 2 * measured.compared >= wanted
        ? outcome
        : outcome.withCaveat(
            CaveatCode.PARTLY_COMPARED.general(
                "Under half of the replies had one of the baseline's to be compared with. To check"
                    + " all, run one round with -n, or narrow the values."));
  }

  private static List<RequestFigures> figures(Traffic traffic, Counts counts) {
    List<RequestFigures> figures = new ArrayList<>();
    List<String> names = traffic.requestNames();
    for (Step step : traffic.measuredSteps()) {
      StepCounts own = counts.of(step);
      figures.add(
          new RequestFigures(
              names.get(figures.size()),
              own.right + own.errors,
              own.errors,
              Latencies.of(own.latency)));
    }
    return List.copyOf(figures);
  }
}
