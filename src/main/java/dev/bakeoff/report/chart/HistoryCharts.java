package dev.bakeoff.report.chart;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Commit;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.block.Chart;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Summary;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.Leg;
import dev.bakeoff.stats.bisection.RaceResult;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The commits that a bisection measured: one chart for its range, and one for each merged branch.
 * The machine may drift between races, so the points come from chaining the legs, and not from each
 * commit's own mean.
 */
public final class HistoryCharts {
  /**
   * A row's values are its commit's place, and then its figure, low and high unless it is broken.
   *
   * @param last the place of the newest commit
   * @param ratios whether the figures are ratios to the oldest, or else differences from it
   * @param culprits the places of the culprits, and of the merges that brought any in
   */
  record Places(int last, boolean ratios, List<Integer> culprits) {}

  /** From the commit at one place to another, as the logarithm of a ratio or as a difference. */
  private record Link(int from, int to, double size, double reach) {
    Link then(Link next) {
      return new Link(from, next.to, size + next.size, Math.hypot(reach, next.reach));
    }
  }

  private final Bisection bisection;
  private final CaseResult shown;
  private final List<RaceResult> races;
  private final boolean ratios;

  private HistoryCharts(Bisection bisection, RaceResult ends) {
    this.bisection = bisection;
    shown = ends.result();
    races =
        Stream.concat(Stream.of(ends), bisection.races().stream())
            .filter(race -> race.result().header().parameters().equals(shown.header().parameters()))
            .filter(race -> race.legs().stream().allMatch(leg -> Double.isFinite(leg.reach())))
            .toList();
    ratios =
        races.stream()
            .flatMap(race -> race.legs().stream())
            .allMatch(leg -> leg.comparison() == null || leg.comparison().isRatio());
  }

  /** Of the case that was followed or, without one, of the first that works at both ends. */
  public static List<Chart> of(Analysis analysis) {
    Bisection bisection = requireNonNull(analysis.bisection());
    return Stream.concat(
            Stream.ofNullable(bisection.followed()), analysis.cases().stream().map(RaceResult::of))
        .filter(ends -> !ends.legs().isEmpty())
        .limit(1)
        .map(ends -> new HistoryCharts(bisection, ends))
        .flatMap(
            charts ->
                requireNonNull(analysis.run().bisection()).histories().stream()
                    .flatMap(history -> charts.of(history).stream()))
        .toList();
  }

  private Optional<Chart> of(History history) {
    List<String> ids = history.commits().stream().map(History.Entry::id).toList();
    List<Link> links = links(ids);
    if (links.isEmpty()) {
      return Optional.empty();
    }
    Map<Integer, List<Number>> points = new TreeMap<>();
    bisection.broken().keySet().stream()
        .filter(ids::contains)
        .forEach(id -> points.put(ids.indexOf(id), List.of(ids.indexOf(id))));
    int oldest = links.stream().mapToInt(Link::from).min().orElseThrow();
    points.putAll(chained(links, oldest));
    List<Chart.Row> rows = new ArrayList<>();
    points.forEach(
        (place, values) -> {
          History.Entry commit = history.commits().get(place);
          String name = Text.printable(commit.shortId() + " " + commit.subject());
          rows.add(new Chart.Row(name, commit.shortId(), commit.shortId(), 0, values));
        });
    List<Integer> culprits =
        bisection.culprits().stream()
            .flatMap(it -> Stream.concat(Stream.of(it.span().newer()), it.merges().stream()))
            .map(commit -> ids.indexOf(commit.id()))
            .filter(place -> place > 0)
            .toList();
    Metric metric = shown.primary();
    String label = CaseLabels.text(shown);
    String title =
        (label.isEmpty() ? "" : label + ": ")
            + metric.name()
            + " along "
            + (history.equals(bisection.range())
                ? history.name()
                : "the branch that " + Commit.abbreviated(history.name()) + " merged")
            + (ratios ? ", as a ratio to " : ", as a difference from ")
            + history.commits().get(oldest).shortId();
    return Optional.of(
        new Chart(
            Text.printable(title),
            Chart.Type.HISTORY,
            metric.shownUnit(),
            rows,
            new Places(ids.size() - 1, ratios, culprits)));
  }

  /** Every leg among these commits, in both directions. */
  private List<Link> links(List<String> ids) {
    List<Link> links = new ArrayList<>();
    for (RaceResult race : races) {
      List<Integer> places = race.commits().stream().map(ids::indexOf).toList();
      for (int i = 0; i < race.legs().size() && !places.contains(-1); i++) {
        Leg leg = race.legs().get(i);
        double older = mean(race, i);
        double newer = mean(race, i + 1);
        double size = ratios ? leg.size() : newer - older;
        double reach = leg.reach() * (ratios ? 1 : Math.max(Math.abs(older), Math.abs(newer)));
        links.add(new Link(places.get(i), places.get(i + 1), size, reach));
        links.add(new Link(places.get(i + 1), places.get(i), -size, reach));
      }
    }
    return links;
  }

  /** Errors add up along a chain, so each commit is reached by the chain that has the least. */
  private Map<Integer, List<Number>> chained(List<Link> links, int oldest) {
    Map<Integer, List<Number>> points = new TreeMap<>();
    Queue<Link> chains = new PriorityQueue<>(Comparator.comparingDouble(Link::reach));
    chains.add(new Link(oldest, oldest, 0, 0));
    while (!chains.isEmpty()) {
      Link best = chains.remove();
      if (!points.containsKey(best.to)) {
        double low = value(best.size - best.reach);
        points.put(best.to, List.of(best.to, value(best.size), low, value(best.size + best.reach)));
        links.stream().filter(next -> next.from == best.to).map(best::then).forEach(chains::add);
      }
    }
    return points;
  }

  private static double mean(RaceResult race, int place) {
    CaseResult result = race.result();
    return result
        .contenders()
        .all()
        .get(place)
        .summary(result.primary())
        .map(Summary::mean)
        .orElse(0.0);
  }

  private double value(double size) {
    return ratios ? Math.exp(size) : size;
  }
}
