package dev.bakeoff.stats;

import static java.util.stream.Collectors.toSet;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Roster;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The contenders of one case, with the trials that count: those of complete rounds.
 *
 * @param dropped the names of those that had left the rounds by the end
 * @param caveats those of the header and the trials, which are known before anyone is ranked
 */
public record ContenderResults(
    List<ContenderResult> all,
    int rounds,
    Set<String> dropped,
    List<Metric> metrics,
    boolean interleaved,
    List<Caveat> caveats) {
  public static ContenderResults of(CaseHeader header, List<Trial> trials, String primary) {
    Map<Integer, List<Trial>> byId = new HashMap<>();
    Set<Metric> metrics = new LinkedHashSet<>();
    Roster roster = new Roster(header);
    for (Trial trial : Disturbance.of(header, trials).trials()) {
      roster.add(trial);
      byId.computeIfAbsent(trial.contender(), id -> new ArrayList<>()).add(trial);
      metrics.addAll(trial.outcome().values().keySet());
    }
    List<ContenderResult> measured =
        IntStream.range(0, header.contenders().size())
            .mapToObj(
                id ->
                    new ContenderResult(
                        header.contenders().get(id), byId.getOrDefault(id, List.of())))
            .toList();
    List<Caveat> caveats = new ArrayList<>(header.caveats());
    measured.stream().flatMap(ContenderResult::caveats).distinct().forEach(caveats::add);
    List<ContenderResult> working = measured.stream().filter(ContenderResult::ranked).toList();
    caveats.addAll(ExitCodes.find(working));
    caveats.addAll(UnequalReplies.find(working, primary));
    List<Caveat> invalidating =
        caveats.stream().filter(caveat -> header.has(caveat, CaveatCode.Effect.INVALID)).toList();
    List<ContenderResult> all = measured.stream().map(each -> judged(each, invalidating)).toList();
    int rounds =
        IntStream.range(0, all.size())
            .filter(id -> all.get(id).ranked() && !roster.isDropped(id))
            .map(roster::rounds)
            .min()
            .orElseGet(() -> trials.stream().mapToInt(Trial::round).max().orElse(0));
    return new ContenderResults(
        all.stream()
            .map(each -> header.interleaved() && each.ranked() ? each.upTo(rounds) : each)
            .toList(),
        rounds,
        roster.dropped().stream().map(id -> all.get(id).name()).collect(toSet()),
        List.copyOf(metrics),
        header.interleaved(),
        caveats);
  }

  private static ContenderResult judged(ContenderResult contender, List<Caveat> invalidating) {
    return invalidating.stream()
        .filter(caveat -> contender.ranked() && caveat.concerns(contender.name()))
        .findFirst()
        .map(caveat -> new ContenderResult(contender.header(), contender.trials(), caveat))
        .orElse(contender);
  }

  /** Those that are OK; the first is the one that the others are compared with. */
  public List<ContenderResult> ranked() {
    return all.stream().filter(ContenderResult::ranked).toList();
  }

  public ContenderResult named(String name) {
    return all.stream().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
  }

  public Optional<Metric> metric(String name) {
    return metrics.stream().filter(metric -> metric.name().equals(name)).findFirst();
  }

  public Optional<Metric> metric(Metric.Trait trait) {
    return metrics.stream().filter(metric -> metric.is(trait)).findFirst();
  }

  /** The ranked contenders that have the metric, best first by their {@link Scores}. */
  public List<ContenderResult> bestFirst(Metric metric) {
    return Scores.bestFirst(ranked(), metric, interleaved).stream()
        .map(Scores.Score::contender)
        .toList();
  }

  /** The last round of a contender that was dropped; empty for any other. */
  public Optional<Integer> droppedAfter(ContenderResult contender) {
    return Optional.of(contender.lastRound()).filter(unused -> dropped.contains(contender.name()));
  }

  /** The ranked contenders that were not dropped. */
  public List<ContenderResult> remaining() {
    return ranked().stream().filter(each -> !dropped.contains(each.name())).toList();
  }

  /** What one more round would take. */
  public double secondsPerRound() {
    return remaining().stream()
        .mapToDouble(each -> each.trials().stream().mapToDouble(Trial::elapsed).average().orElse(0))
        .sum();
  }

  /**
   * Those that the leader has to beat, in the given order. A dropped contender is beaten already,
   * unless it was dropped for another metric, or for a former leader.
   */
  List<ContenderResult> rivals(List<ContenderResult> bestFirst, Metric metric, double margin) {
    List<ContenderResult> left =
        bestFirst.stream().filter(each -> dropped.contains(each.name())).toList();
    Set<String> beaten = Race.beaten(left, bestFirst, metric, margin);
    List<ContenderResult> rivals =
        bestFirst.stream().skip(1).filter(each -> !beaten.contains(each.name())).toList();
    return rivals.isEmpty() ? bestFirst.stream().skip(1).limit(1).toList() : rivals;
  }

  Judge judge(boolean earlyLook, double margin) {
    return Judge.of(earlyLook, ranked().size(), margin, interleaved);
  }

  /** An early look: is everyone in the running decided against both the baseline and the leader? */
  public boolean settled(String primary, double margin) {
    Optional<Metric> metric = metric(primary);
    List<ContenderResult> order = metric.map(this::bestFirst).orElse(List.of());
    if (order.isEmpty()) {
      // More rounds cannot make an invalid contender valid.
      return ranked().isEmpty();
    }
    List<ContenderResult> open = new ArrayList<>(rivals(order, metric.get(), margin));
    open.add(order.get(0));
    return areDecided(ranked().get(0), open, metric.get(), margin)
        && areDecided(order.get(0), open, metric.get(), margin);
  }

  /** Whether each of the others has a verdict against one contender, at an early look. */
  public boolean areDecided(
      ContenderResult reference, List<ContenderResult> others, Metric metric, double margin) {
    Judge judge = judge(true, margin);
    return others.stream()
        .filter(other -> !other.name().equals(reference.name()))
        .noneMatch(other -> judge.verdict(reference, other, metric) == Verdict.UNDECIDED);
  }
}
