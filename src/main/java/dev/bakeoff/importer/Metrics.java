package dev.bakeoff.importer;

import dev.bakeoff.io.MetricFlag;
import dev.bakeoff.journal.ReleasedMetrics;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.stats.ReportedSummary;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import dev.bakeoff.text.Unit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What is known about the metrics of all the files in one report. A direction comes from {@code
 * --metric}, else from any file that states it, else from the metric's unit. Without one, the
 * metric cannot decide.
 */
final class Metrics {
  private final Map<String, MetricFlag> flags = new LinkedHashMap<>();
  private final Map<String, Metric.Better> stated = new HashMap<>();
  private final Map<String, Metric.Better> usual = new HashMap<>();
  private final Set<String> exact = new HashSet<>();
  private final Set<String> names = new LinkedHashSet<>();
  private final Map<String, String> nameBySpelling = new HashMap<>();

  /** A metric, and the factor that turns a file's values into its unit. */
  record Scaled(Metric metric, double factor) {}

  Metrics(List<String> descriptions) {
    for (String description : descriptions) {
      MetricFlag flag = MetricFlag.parse(description);
      flags.put(key(flag.name()), flag);
    }
  }

  private static String key(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Lets the flags call a metric what its file calls it, such as {@code ns/op} for the time. */
  void alias(String spelling, String name) {
    nameBySpelling.putIfAbsent(key(spelling), name);
  }

  /** The first spelling that was seen of a name whose letter case does not matter. */
  String firstSpelling(String name) {
    return nameBySpelling.getOrDefault(key(name), name);
  }

  /** Notes a metric that a file has. The unit of {@code --metric} fills in for a missing one. */
  Scaled read(String name, String writtenUnit) {
    add(name);
    Unit unit = Unit.parse(writtenUnit);
    MetricFlag flag = flag(name).orElse(null);
    if (flag != null && !flag.unit().isBlank()) {
      Unit wanted = Unit.parse(flag.unit());
      // Go names a metric by its unit, which may be any word, such as "hits".
      boolean onlyAName = writtenUnit.equals(name) && Unit.known(name).isEmpty();
      boolean missing = writtenUnit.isBlank() || writtenUnit.equals("1") || onlyAName;
      if (missing) {
        unit = wanted;
      } else if (!wanted.base().equals(unit.base())) {
        throw new BadInput(
            "--metric gives "
                + name
                + " the unit "
                + flag.unit()
                + ", but it is in "
                + writtenUnit);
      }
    }
    // A rate is often called by its unit alone, such as ops/sec.
    boolean namedByRate = writtenUnit.isBlank() && Unit.parse(name).base().endsWith("/s");
    MetricFlag.directionOf(namedByRate ? name : writtenUnit)
        .ifPresent(better -> usually(name, better));
    Metric metric = new Metric(name, unit.base(), Metric.Better.LOWER, false);
    return new Scaled(unit.isPercent() ? metric.with(Metric.Trait.SHARE) : metric, unit.factor());
  }

  /** Notes a metric whose unit and direction the tool's format fixes. */
  Metric fixed(Metric metric) {
    read(metric.name(), metric.unit().equals("1") ? "count" : metric.unit());
    state(metric.name(), metric.better());
    return metric;
  }

  /** Notes a metric of a journal, which stays as it is unless {@code --metric} describes it. */
  Scaled recorded(Metric metric) {
    String name = metric.name();
    if (!metric.is(Metric.Trait.UNDIRECTED)) {
      state(name, metric.better());
    }
    Scaled scaled = read(name, metric.unit());
    // A journal's values are in the base unit already, even those that were written as percentages.
    double factor = scaled.metric.unit().equals(metric.unit()) ? 1 : scaled.factor;
    return flag(name)
        .map(
            flag ->
                new Scaled(
                    redefined(metric, scaled.metric.unit(), flag.better(), metric.exact()), factor))
        .orElse(new Scaled(metric, 1));
  }

  private void add(String name) {
    if (names.add(name)) {
      alias(name, name);
    }
  }

  void state(String name, Metric.Better better) {
    if (stated.computeIfAbsent(name, unused -> better) != better && flag(name).isEmpty()) {
      throw new BadInput(
          name
              + " is said to be better both lower and higher; settle it with "
              + MetricFlag.remedy(name));
    }
  }

  /** Notes a direction that holds unless a flag or a file gives another. */
  void usually(String name, Metric.Better better) {
    usual.putIfAbsent(name, better);
  }

  void stateExact(String name) {
    exact.add(name);
  }

  private Optional<MetricFlag> flag(String name) {
    return flags.values().stream()
        .filter(
            flag -> flag.name().equalsIgnoreCase(name) || firstSpelling(flag.name()).equals(name))
        .findFirst();
  }

  static String describeUnit(String unit) {
    return unit.isEmpty() || unit.equals("1") ? "no unit" : "the unit " + unit;
  }

  /** The metric as all the files together describe it. Ask only once every file has been read. */
  Metric settled(Metric metric) {
    String name = metric.name();
    Optional<Metric.Better> better =
        flag(name)
            .map(MetricFlag::better)
            .or(() -> Optional.ofNullable(stated.getOrDefault(name, usual.get(name))));
    Metric settled =
        redefined(
            metric,
            metric.unit(),
            better.orElse(Metric.Better.LOWER),
            metric.exact() || exact.contains(name));
    return better.isPresent() ? settled : settled.with(Metric.Trait.UNDIRECTED);
  }

  /**
   * Recorded traits may not hold for another unit or direction, so a metric that changes keeps only
   * those that its name implies. A share stays one as long as its unit does.
   */
  static Metric redefined(Metric metric, String unit, Metric.Better better, boolean exact) {
    Metric plain = new Metric(metric.name(), unit, better, exact);
    boolean unchanged = plain.equals(metric) && !MetricFlag.isNeededFor(metric);
    Metric redefined = ReleasedMetrics.withTraits(unchanged ? metric : plain);
    return metric.is(Metric.Trait.SHARE) && unit.equals(metric.unit())
        ? redefined.with(Metric.Trait.SHARE)
        : redefined;
  }

  /** The outcome with each of its metrics replaced, and its values scaled to match. */
  static Outcome converted(Outcome outcome, Function<Metric, Scaled> replacement) {
    Outcome converted =
        new Outcome(
            outcome.status(), outcome.reason(), Map.of(), outcome.caveats(), outcome.evidence());
    for (Map.Entry<Metric, Double> value : outcome.values().entrySet()) {
      Scaled scaled = replacement.apply(value.getKey());
      Optional<ReportedSummary> summary = ReportedSummary.in(outcome, value.getKey());
      converted =
          summary.isPresent()
              ? summary.get().times(scaled.factor).addTo(converted, scaled.metric)
              : converted.withValues(Map.of(scaled.metric, value.getValue() * scaled.factor));
    }
    return converted;
  }

  /** The name of the metric that a flag means. It refuses one that no file has. */
  String find(String flag, String wanted) {
    String name = names.contains(wanted) ? wanted : firstSpelling(wanted);
    if (!names.contains(name)) {
      throw new BadInput(
          flag
              + ": these results have no metric "
              + wanted
              + (names.isEmpty() ? "." : "; they have " + String.join(", ", names) + ".")
              + Spelling.didYouMean(wanted, names));
    }
    return name;
  }

  void requireFlagsUsed() {
    flags.values().forEach(flag -> find("--metric", flag.name()));
  }
}
