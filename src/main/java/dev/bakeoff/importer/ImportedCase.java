package dev.bakeoff.importer;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.MetricFlag;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes one case of rival series, and says where they do not fit together. */
final class ImportedCase {

  private final Map<String, String> parameters;
  private final boolean paired;
  private final List<ContenderHeader> contenders = new ArrayList<>();
  private final List<ImportedContender> rivals = new ArrayList<>();

  ImportedCase(Map<String, String> parameters, boolean paired) {
    this.parameters = parameters;
    this.paired = paired;
  }

  void add(String name, Map<String, String> contenderParameters, ImportedContender series) {
    contenders.add(new ContenderHeader(name, name, contenderParameters));
    rivals.add(series);
  }

  /** Its first metric decides it. Call this once every file has been read. */
  CaseRecord record(Metrics metrics) {
    List<String> names = Names.distinct(contenders.stream().map(ContenderHeader::name).toList());
    List<Caveat> caveats = new ArrayList<>();
    Map<String, Metric> byName = settle(metrics, caveats);
    List<ContenderHeader> named = new ArrayList<>();
    List<Trial> trials = new ArrayList<>();
    for (int i = 0; i < rivals.size(); i++) {
      String name = names.get(i);
      named.add(new ContenderHeader(name, name, contenders.get(i).parameters()));
      for (Caveat caveat : rivals.get(i).caveats()) {
        caveats.add(new Caveat(caveat.code(), name, caveat.message()));
      }
      int round = 0;
      for (Outcome sample : rivals.get(i).samples()) {
        Outcome settled =
            Metrics.converted(
                sample,
                metric -> new Metrics.Scaled(byName.getOrDefault(metric.name(), metric), 1));
        trials.add(new Trial(++round, i, 0, settled));
      }
    }
    compareSettings(names, caveats);
    return new CaseRecord(
        new CaseHeader(parameters, named, paired, caveats)
            .decidedBy(byName.keySet().stream().findFirst().orElse(null)),
        trials,
        new Ending(Ending.Reason.RUNS, List.of()));
  }

  /** Gives each name one metric, since the rivals are compared only on metrics that are equal. */
  private Map<String, Metric> settle(Metrics metrics, List<Caveat> caveats) {
    Map<String, Metric> byName = new LinkedHashMap<>();
    for (ImportedContender series : rivals) {
      for (Metric written : series.metrics()) {
        Metric metric = metrics.settled(written);
        requireSameUnit(byName.computeIfAbsent(metric.name(), name -> metric), metric);
      }
    }
    byName.replaceAll((name, metric) -> exactOnlyIfConstant(metric, caveats));
    return byName;
  }

  private static void requireSameUnit(Metric first, Metric other) {
    if (!first.unit().equals(other.unit())) {
      boolean missing = first.unit().equals("1") || other.unit().equals("1");
      throw new BadInput(
          first.name()
              + " has "
              + Metrics.describeUnit(first.unit())
              + " in one file, but "
              + Metrics.describeUnit(other.unit())
              + " in another; "
              + (missing
                  ? "give the missing unit with " + MetricFlag.remedy(first.name())
                  : "write both in one unit"));
    }
  }

  private Metric exactOnlyIfConstant(Metric metric, List<Caveat> caveats) {
    if (!metric.exact() || rivals.stream().noneMatch(series -> series.varies(metric.name()))) {
      return metric;
    }
    caveats.add(
        CaveatCode.NOT_EXACT.general(
            metric.name()
                + " is said to be exact, but its samples differ, so it is judged like any other"
                + " measurement. Find out what changes it."));
    return new Metric(
        metric.name(), metric.unit(), metric.better(), false, metric.traits(), metric.percentile());
  }

  /** Each rival is held against the first that was measured. */
  private void compareSettings(List<String> names, List<Caveat> caveats) {
    int first = -1;
    for (int i = 0; i < rivals.size(); i++) {
      if (!rivals.get(i).ok()) {
        continue;
      }
      first = first < 0 ? i : first;
      String differences = differences(rivals.get(i).settings(), rivals.get(first).settings());
      if (!differences.isEmpty()) {
        caveats.add(
            CaveatCode.SETTINGS_DIFFER.about(
                names.get(i),
                "It was not measured like "
                    + names.get(first)
                    + ": "
                    + differences
                    + ". That alone can change the figures, so measure both in the same way."));
      }
    }
  }

  private static String differences(Map<String, String> own, Map<String, String> first) {
    return own.entrySet().stream()
        .filter(each -> !first.getOrDefault(each.getKey(), each.getValue()).equals(each.getValue()))
        .map(each -> each.getKey() + " is " + each.getValue() + ", not " + first.get(each.getKey()))
        .collect(joining("; "));
  }
}
