package dev.bakeoff.stats;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the reasons to doubt a case: those that were recorded, and those its trials show. */
final class Caveats {
  private static final double NEAR_LAUNCH_FACTOR = 4;
  private static final double NOTICEABLE_SECONDS = 0.005;

  private Caveats() {}

  static List<Caveat> find(
      CaseRecord record,
      ContenderResults contenders,
      Metric primary,
      Judge judge,
      double launchCost) {
    List<Caveat> found = new ArrayList<>(contenders.caveats());
    if (record.ending() != null) {
      found.addAll(record.ending().caveats());
    }
    List<ContenderResult> order = contenders.bestFirst(primary);
    if (!contenders.interleaved() && order.size() > 1 && !primary.exact()) {
      found.add(
          CaveatCode.NOT_INTERLEAVED.general(
              "The contenders ran one after another, so a change in the machine looks like a"
                  + " difference between them. Measure them in shuffled rounds to be sure."));
    }
    if (contenders.interleaved()) {
      found.addAll(Drift.find(order, primary, judge.margin()));
    }
    List<ContenderResult> ranked = contenders.ranked();
    for (ContenderResult contender : order) {
      List<ContenderResult> references = references(contender, order.get(0), ranked.get(0));
      for (ContenderResult reference : references) {
        heavyTail(reference, contender, primary, judge).ifPresent(found::add);
      }
      // Of two contenders, the caveat is about the one that is not the baseline.
      if (!contender.name().equals(ranked.get(0).name())) {
        for (ContenderResult reference : references) {
          Machines.disagreement(reference, contender, primary, judge)
              .ifPresent(disagreement -> found.add(disagreement.caveat()));
        }
      }
      if (contender.isThin(primary)) {
        found.add(
            CaveatCode.THIN_PERCENTILE.about(
                contender.name(),
                "Under 10 requests of a trial lie "
                    + (Objects.equals(primary.percentile(), 50.0) ? "around " : "beyond ")
                    + primary.name()
                    + ", so it gets no verdict. Make trials longer, or choose another --primary."));
      }
      if (primary.is(Metric.Trait.PROCESS_TIME)) {
        slowFirstRun(contender, primary).ifPresent(found::add);
        nearLaunchCost(contender, primary, launchCost).ifPresent(found::add);
      }
    }
    Set<String> seen = new HashSet<>();
    found.removeIf(caveat -> !seen.add(caveat.code() + "\n" + caveat.contender()));
    return found;
  }

  /** Those that a contender is compared with: the leader and the baseline, but not itself. */
  private static List<ContenderResult> references(
      ContenderResult contender, ContenderResult leader, ContenderResult baseline) {
    Set<String> seen = new HashSet<>(Set.of(contender.name()));
    return Stream.of(leader, baseline).filter(each -> seen.add(each.name())).toList();
  }

  /** The caveats that forbid a winner between those whom they concern. */
  static List<Caveat> forbiddingAWinner(CaseHeader header, Metric primary, List<Caveat> caveats) {
    // A saturated generator understates such a metric, so the order of two contenders is unknown.
    boolean limited = primary.is(Metric.Trait.LIMITED_BY_GENERATOR);
    return caveats.stream()
        .filter(
            caveat ->
                header.has(caveat, CaveatCode.Effect.NO_WINNER)
                    || (limited && caveat.is(CaveatCode.GENERATOR_BOUND)))
        .toList();
  }

  /** The caveat, if any, that forbids a winner: one that undoes a comparison with the leader. */
  static Optional<Caveat> againstLeader(
      List<ContenderResult> bestFirst, Metric primary, Judge judge, List<Caveat> forbidding) {
    return bestFirst.stream()
        .skip(1)
        .flatMap(rival -> againstPair(bestFirst.get(0), rival, primary, judge, forbidding).stream())
        .findFirst();
  }

  /** The caveat, if any, for which the comparison of these two cannot be taken at its word. */
  static Optional<Caveat> againstPair(
      ContenderResult one,
      ContenderResult other,
      Metric primary,
      Judge judge,
      List<Caveat> forbidding) {
    return forbidding.stream()
        .filter(caveat -> caveat.concerns(one.name()) || caveat.concerns(other.name()))
        .findFirst()
        .or(() -> heavyTail(one, other, primary, judge))
        .or(() -> Machines.opposed(one, other, primary, judge));
  }

  private static Optional<Caveat> heavyTail(
      ContenderResult reference, ContenderResult other, Metric metric, Judge judge) {
    Comparison comparison = judge.compare(reference, other, metric).orElse(null);
    if (comparison == null
        || !comparison.isRatio()
        || comparison.interval() == null
        || metric.exact()) {
      return Optional.empty();
    }
    Samples samples = judge.samples(reference, other, metric);
    double ofMeans = Sample.of(samples.contender).mean() / Sample.of(samples.baseline).mean();
    boolean across = (ofMeans - 1) * (comparison.estimate() - 1) < 0;
    // Between equals the side of 1 is chance, so the means must also differ by the margin.
    boolean matters =
        !comparison.interval().contains(1)
            || Math.abs(Math.log(ofMeans)) > Math.log1p(judge.margin());
    if (comparison.interval().contains(ofMeans) || !across || !matters) {
      return Optional.empty();
    }
    return Optional.of(
        CaveatCode.HEAVY_TAIL.about(
            (ofMeans > 1 ? other : reference).name(),
            "It had a few extreme trials, so "
                + other.name()
                + " is typically "
                + Difference.of(comparison).words()
                + " than "
                + reference.name()
                + " in "
                + metric.name()
                + ", but "
                + Difference.ofRatio(ofMeans, metric).words()
                + " on average. Decide whether the typical or the total matters to you, and look at"
                + " those trials in the journal."));
  }

  private static Optional<Caveat> slowFirstRun(ContenderResult contender, Metric time) {
    double[] times = contender.values(time);
    if (times.length < 4) {
      return Optional.empty();
    }
    Summary rest = Summary.of(Arrays.copyOfRange(times, 1, times.length), false);
    double excess = times[0] - rest.median();
    if (excess
        < Math.max(
            NOTICEABLE_SECONDS, Math.max(rest.median() / 2, 2 * (rest.max() - rest.median())))) {
      return Optional.empty();
    }
    return Optional.of(
        CaveatCode.SLOW_FIRST_RUN.about(
            contender.name(),
            "The first run took "
                + Amounts.format(times[0], "s")
                + " and the rest about "
                + Amounts.format(rest.median(), "s")
                + ", as when a cache fills. Use --warmup to measure it warm, or --prepare to empty"
                + " the cache each time."));
  }

  private static Optional<Caveat> nearLaunchCost(
      ContenderResult contender, Metric time, double launchCost) {
    double median = Sample.median(contender.values(time));
    if (median >= NEAR_LAUNCH_FACTOR * launchCost) {
      return Optional.empty();
    }
    return Optional.of(
        CaveatCode.NEAR_LAUNCH_COST.about(
            contender.name(),
            "A command that does nothing takes "
                + Amounts.format(launchCost, "s")
                + " here, a large part of this time, so differences look smaller than they are."
                + " Give it more work, or let it time itself (--extract)."));
  }
}
