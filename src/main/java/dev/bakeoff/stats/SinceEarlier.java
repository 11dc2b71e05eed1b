package dev.bakeoff.stats;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Run;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a study's results moved since an earlier run. Where both runs have the baseline, their own
 * ratios to it are compared, since a faster or slower machine leaves those alone.
 *
 * @param unmatched how many of today's contenders, case by case, the earlier run has no figure for
 */
public record SinceEarlier(Run earlier, List<Move> moves, int unmatched) {
  /**
   * One contender in one case, by one of the metrics that decide it.
   *
   * @param baseline what {@code before} and {@code now} are ratios to; null if they are plain means
   * @param change {@code now} against {@code before}
   */
  public record Move(
      CaseResult result,
      String contender,
      @Nullable String baseline,
      double before,
      double now,
      Comparison change) {}

  private record Pair(
      CaseResult result,
      CaseResult old,
      Metric metric,
      ContenderResult now,
      ContenderResult before) {}

  static SinceEarlier of(Analysis earlier, Analysis later) {
    Map<Map<String, String>, CaseResult> oldCases = new HashMap<>();
    earlier.cases().forEach(result -> oldCases.putIfAbsent(result.header().parameters(), result));
    List<List<Pair>> cases = new ArrayList<>();
    int unmatched = 0;
    for (CaseResult result : later.cases()) {
      CaseResult old = oldCases.get(result.header().parameters());
      for (Metric metric : metrics(result)) {
        List<Pair> pairs = old == null ? List.of() : pairs(result, old, metric);
        unmatched += result.contenders().bestFirst(metric).size() - pairs.size();
        cases.add(pairs);
      }
    }
    int count = cases.stream().mapToInt(pairs -> pairs.size() - (hasBaseline(pairs) ? 1 : 0)).sum();
    boolean extended =
        Stream.of(earlier, later)
            .flatMap(each -> each.run().cases().stream())
            .anyMatch(CaseRecord::extended);
    double alpha = Judge.of(extended, count + 1, 0, false).alpha();
    List<Move> moves = new ArrayList<>();
    for (List<Pair> pairs : cases) {
      boolean relative = hasBaseline(pairs);
      for (Pair pair : pairs.subList(relative ? 1 : 0, pairs.size())) {
        (relative ? byRatios(pairs.get(0), pair, alpha) : Optional.<Move>empty())
            .or(() -> byMeans(pair, alpha))
            .ifPresent(moves::add);
      }
    }
    return new SinceEarlier(earlier.run(), moves, unmatched);
  }

  /** A stream that runs alone has no verdict of its own, yet its first event can move. */
  private static List<Metric> metrics(CaseResult result) {
    Metric primary = result.primary();
    return Agreement.beside(primary.name(), result.record(), result.contenders())
        .map(firstEvent -> List.of(primary, firstEvent))
        .orElse(List.of(primary));
  }

  private static List<Pair> pairs(CaseResult result, CaseResult old, Metric metric) {
    Map<String, ContenderResult> before = new HashMap<>();
    old.contenders().bestFirst(metric).forEach(each -> before.put(each.name(), each));
    List<Pair> pairs = new ArrayList<>();
    for (ContenderResult now : result.contenders().ranked()) {
      ContenderResult then = before.get(now.name());
      if (then != null && now.values(metric).length > 0) {
        pairs.add(new Pair(result, old, metric, now, then));
      }
    }
    return pairs;
  }

  /** The first that both runs have stands for the baseline, however either run listed them. */
  private static boolean hasBaseline(List<Pair> pairs) {
    return pairs.size() > 1;
  }

  private static Optional<Move> byRatios(Pair baseline, Pair pair, double alpha) {
    Metric metric = pair.metric;
    Optional<Shift> before = pair.old.judge().logRatio(baseline.before, pair.before, metric);
    Optional<Shift> now = pair.result.judge().logRatio(baseline.now, pair.now, metric);
    if (before.isEmpty() || now.isEmpty()) {
      return Optional.empty();
    }
    String name = pair.now.name();
    Comparison change =
        Shift.sum(List.of(now.get(), before.get().times(-1)))
            .asRatio(metric, name, name, alpha, pair.result.judge().margin());
    return Optional.of(
        new Move(
            pair.result,
            name,
            baseline.now.name(),
            Math.exp(before.get().mean()),
            Math.exp(now.get().mean()),
            change));
  }

  private static Optional<Move> byMeans(Pair pair, double alpha) {
    Metric metric = pair.metric;
    return new Judge(alpha, pair.result.judge().margin(), false, 1)
        .compare(pair.before, pair.now, metric)
        .map(
            change ->
                new Move(
                    pair.result,
                    pair.now.name(),
                    null,
                    pair.before.sample(metric).mean(),
                    pair.now.sample(metric).mean(),
                    change));
  }
}
