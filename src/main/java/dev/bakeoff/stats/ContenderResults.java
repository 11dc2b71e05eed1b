package dev.bakeoff.stats;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.Comparator;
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
 * @param caveats those of the header and the trials, which are known before anyone is ranked
 */
public record ContenderResults(
    List<ContenderResult> all,
    int rounds,
    List<Metric> metrics,
    boolean interleaved,
    List<Caveat> caveats) {
  public static ContenderResults of(CaseHeader header, List<Trial> trials) {
    Map<Integer, List<Trial>> byId = new HashMap<>();
    Set<Metric> metrics = new LinkedHashSet<>();
    for (Trial trial : trials) {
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
    caveats.addAll(UnequalReplies.find(working));
    List<Caveat> invalidating =
        caveats.stream().filter(caveat -> header.has(caveat, CaveatCode.Effect.INVALID)).toList();
    List<ContenderResult> all = measured.stream().map(each -> judged(each, invalidating)).toList();
    int rounds =
        all.stream()
            .filter(ContenderResult::ranked)
            .mapToInt(contender -> contender.trials().size())
            .min()
            .orElseGet(() -> trials.stream().mapToInt(Trial::round).max().orElse(0));
    if (header.interleaved()) {
      all =
          all.stream()
              .map(
                  contender ->
                      contender.ranked()
                          ? new ContenderResult(
                              contender.header(), contender.trials().subList(0, rounds))
                          : contender)
              .toList();
    }
    return new ContenderResults(all, rounds, List.copyOf(metrics), header.interleaved(), caveats);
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

  public Optional<Metric> metric(String name) {
    return metrics.stream().filter(metric -> metric.name().equals(name)).findFirst();
  }

  public Optional<Metric> metric(Metric.Trait trait) {
    return metrics.stream().filter(metric -> metric.is(trait)).findFirst();
  }

  /** The ranked contenders that have the metric, best first by their {@link Scores}. */
  public List<ContenderResult> bestFirst(Metric metric) {
    List<ContenderResult> measured =
        ranked().stream().filter(contender -> contender.values(metric).length > 0).toList();
    double[] scores = Scores.of(measured, metric, interleaved);
    return IntStream.range(0, measured.size())
        .boxed()
        .sorted(Comparator.comparingDouble(i -> metric.lowerIsBetter() ? scores[i] : -scores[i]))
        .map(measured::get)
        .toList();
  }

  Judge judge(boolean earlyLook, double margin) {
    return Judge.of(earlyLook, ranked().size(), margin, interleaved);
  }

  /** An early look: is everyone decided against both the baseline and the leader? */
  public boolean settled(String primary, double margin) {
    Optional<Metric> metric = metric(primary);
    List<ContenderResult> order = metric.map(this::bestFirst).orElse(List.of());
    if (order.isEmpty()) {
      // More rounds cannot make an invalid contender valid.
      return ranked().isEmpty();
    }
    Judge judge = judge(true, margin);
    for (ContenderResult reference : List.of(ranked().get(0), order.get(0))) {
      for (ContenderResult other : order) {
        if (!other.name().equals(reference.name())
            && judge.verdict(reference, other, metric.get()) == Verdict.UNDECIDED) {
          return false;
        }
      }
    }
    return true;
  }
}
