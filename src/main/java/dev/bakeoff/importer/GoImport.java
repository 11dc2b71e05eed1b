package dev.bakeoff.importer;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** The output of {@code go test -bench}, as text or JSON. Each result line is one sample. */
final class GoImport {
  private static final Map<String, String> METRIC_BY_UNIT =
      Map.of(
          "ns/op", ImportedContender.TIME.name(),
          "sec/op", ImportedContender.TIME.name(),
          "MB/s", "throughput",
          "B/s", "throughput",
          "B/op", "allocated_bytes",
          "allocs/op", "allocations");

  private final GoText text;
  private final Metrics metrics;
  private final Set<String> cpuCounts;
  private final Map<String, Metrics.Scaled> scaledByUnit = new HashMap<>();
  private final List<ImportedContender> all = new ArrayList<>();

  private GoImport(GoText text, Metrics metrics) {
    this.text = text;
    this.metrics = metrics;
    cpuCounts = GoName.cpuCounts(text.results.stream().map(GoText.Entry::name).distinct().toList());
    METRIC_BY_UNIT.forEach(metrics::alias);
    metrics.usually("allocations", Metric.Better.LOWER);
    text.unitProperties.forEach(this::describe);
  }

  static List<ImportedContender> readText(String content, Metrics metrics) {
    GoText text = new GoText();
    text.read(content, "");
    text.requireWhole(content);
    return new GoImport(text, metrics).series();
  }

  static List<ImportedContender> readEvents(String content, Metrics metrics) {
    return new GoImport(GoEvents.read(content), metrics).series();
  }

  /** Each result by itself, with {@code time} as the metric of a call's time. */
  static List<Outcome> samples(GoText text, Metric time) {
    Metrics metrics = new Metrics(List.of());
    GoImport reader = new GoImport(text, metrics);
    Function<Metric, Metrics.Scaled> settled =
        metric ->
            new Metrics.Scaled(
                metric.name().equals(ImportedContender.TIME.name())
                    ? time
                    : metrics.settled(metric),
                1);
    return text.results.stream()
        .map(result -> Metrics.converted(reader.sample(result), settled))
        .toList();
  }

  private List<ImportedContender> series() {
    grouped(text.results, entry -> List.of(entry.pkg(), entry.name())).forEach(this::addBenchmark);
    text.failures.all().forEach(this::addFailure);
    for (GoText.Entry skipped : text.skipped) {
      Identity identity = unmeasured(skipped.name(), skipped.pkg());
      if (all.stream().noneMatch(series -> isRunOf(identity, series))) {
        all.add(ImportedContender.rejected(identity, Status.UNSUPPORTED, "it was skipped"));
      }
    }
    return all;
  }

  private static Collection<List<GoText.Entry>> grouped(
      List<GoText.Entry> entries, Function<GoText.Entry, Object> key) {
    return entries.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values();
  }

  private void describe(GoText.UnitProperty given) {
    String name = METRIC_BY_UNIT.getOrDefault(given.unit(), given.unit());
    switch (given.property()) {
      case "better=higher" -> metrics.state(name, Metric.Better.HIGHER);
      case "better=lower" -> metrics.state(name, Metric.Better.LOWER);
      case "assume=exact" -> metrics.stateExact(name);
      default -> {
        // The format leaves other properties to other tools.
      }
    }
  }

  /** Results under different configurations, such as two commits, are different benchmarks. */
  private void addBenchmark(List<GoText.Entry> results) {
    List<String> varying =
        results.stream()
            .flatMap(result -> result.configuration().keySet().stream())
            .distinct()
            .filter(key -> varies(key, results))
            .toList();
    Collection<List<GoText.Entry>> groups = grouped(results, result -> scope(result, varying));
    if (groups.size() == 1 || groups.size() < results.size()) {
      groups.forEach(group -> all.add(measured(group, scope(group.get(0), varying))));
      return;
    }
    // A line that differs for every result, such as a date or a seed, would leave one sample each.
    all.add(
        measured(results, scope(results.get(0), List.of()))
            .with(
                CaveatCode.MIXED_SETTINGS,
                "Its results are pooled, though each has another "
                    + String.join(" or ", varying)
                    + ". If they are different things, save them in different files."));
  }

  private static boolean varies(String key, List<GoText.Entry> results) {
    return results.stream()
            .map(result -> result.configuration().get(key))
            .filter(Objects::nonNull)
            .distinct()
            .count()
        > 1;
  }

  private static Map<String, String> scope(GoText.Entry result, List<String> varying) {
    Map<String, String> scope = new LinkedHashMap<>(result.configuration());
    scope.keySet().removeIf(key -> !key.equals(Identity.PACKAGE) && !varying.contains(key));
    return scope;
  }

  private ImportedContender measured(List<GoText.Entry> results, Map<String, String> scope) {
    GoText.Entry first = results.get(0);
    String name = first.name();
    boolean suffixed = !GoName.suffix(name).isEmpty() && cpuCounts.contains(GoName.suffix(name));
    String cpus = suffixed ? GoName.suffix(name) : "1";
    ImportedContender series =
        ImportedContender.of(
                new Identity(name, suffixed ? GoName.withoutSuffix(name) : name, cpus, scope),
                results.stream().map(this::sample).toList())
            .withSetting("GOMAXPROCS", cpus)
            .withSetting("the CPU", first.configuration().get("cpu"))
            .withSetting("goos", first.configuration().get("goos"))
            .withSetting("goarch", first.configuration().get("goarch"))
            .inProcesses(
                1,
                results.size() == 1
                    ? "A verdict needs -count 3 or more."
                    : "Compare fresh processes with bakeoff run.");
    long lost =
        text.withoutResult.stream()
            .filter(entry -> entry.name().equals(name) && entry.pkg().equals(first.pkg()))
            .count();
    return lost == 0
        ? series
        : series.with(
            CaveatCode.INCOMPLETE_ROUNDS,
            "Its name is on "
                + Words.count(lost, "line")
                + " with no readable result. Look there for damage, or for a run that was killed.");
  }

  private Outcome sample(GoText.Entry result) {
    Map<Metric, Double> values = new LinkedHashMap<>();
    result
        .values()
        .forEach(
            (unit, value) -> {
              Metrics.Scaled scaled = scaledByUnit.computeIfAbsent(unit, this::metric);
              values.put(scaled.metric(), value * scaled.factor());
            });
    return Outcome.measured(values);
  }

  private Metrics.Scaled metric(String unit) {
    return metrics.read(
        METRIC_BY_UNIT.getOrDefault(unit, unit), unit.equals("allocs/op") ? "1" : unit);
  }

  private void addFailure(GoFailures.Failure failure) {
    Identity identity =
        failure.benchmark().isEmpty()
            ? Identity.wholePackage(failure.pkg())
            : unmeasured(failure.benchmark(), failure.pkg());
    if (all.stream().anyMatch(series -> isRunOf(identity, series))) {
      all.replaceAll(
          series -> isRunOf(identity, series) ? series.failed(failure.reason()) : series);
    } else {
      all.add(ImportedContender.rejected(identity, Status.FAILED, failure.reason()));
    }
  }

  /** Go leaves the suffix off a benchmark that fails or is skipped in its first call. */
  private Identity unmeasured(String name, String pkg) {
    boolean suffixed = !name.contains("/") || cpuCounts.contains(GoName.suffix(name));
    return new Identity(
        name,
        suffixed ? GoName.withoutSuffix(name) : name,
        suffixed ? GoName.suffix(name) : "",
        pkg.isEmpty() ? Map.of() : Map.of(Identity.PACKAGE, pkg));
  }

  private static boolean isRunOf(Identity identity, ImportedContender series) {
    Identity other = series.identity();
    return identity.fitsScopeOf(other)
        && (other.name().equals(identity.name()) || other.stem().equals(identity.name()));
  }
}
