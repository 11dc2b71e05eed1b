package dev.bakeoff.importer;

import dev.bakeoff.io.Node;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.stats.ReportedSummary;
import dev.bakeoff.text.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * vitest's JSON, which has a summary of each benchmark's calls, in milliseconds. Up to version 4 it
 * comes from {@code --outputJson}, and since then from {@code --reporter=json}.
 */
public final class VitestImport {
  private static final String SEPARATOR = " > ";
  private static final String REMEDY = "Compare fresh processes with bakeoff suite vitest.";

  /**
   * One benchmark's result.
   *
   * @param path its file's, which differs between checkouts
   * @param name it starts with the file's name
   * @param order tells apart the results of a file that several projects run
   */
  private record Entry(String path, String name, String order, Outcome outcome) {}

  private VitestImport() {}

  /** A benchmark's name, from those of its file, its groups and itself. */
  public static String nameOf(List<String> parts) {
    return String.join(SEPARATOR, parts);
  }

  static boolean recognises(Node json) {
    return hasItemWith(json.get("files"), "groups")
        || hasItemWith(json.get("testResults"), "assertionResults");
  }

  private static boolean hasItemWith(Node list, String member) {
    return list.value() instanceof List
        && list.items().stream().anyMatch(item -> item.get(member).isPresent());
  }

  static List<ImportedContender> read(Node json, Metrics metrics) {
    metrics.fixed(ImportedContender.TIME);
    List<Entry> entries = new ArrayList<>();
    json.get("files").items().forEach(file -> addGroups(file, entries));
    json.get("testResults").items().forEach(file -> addTests(file, entries));
    // vitest runs the files in any order, and namesakes must get the same numbers each time.
    entries.sort(Comparator.comparing(Entry::path).thenComparing(Entry::order));
    List<String> names =
        Names.distinct(entries.stream().map(entry -> withFolders(entry, entries)).toList());
    return IntStream.range(0, entries.size())
        .mapToObj(i -> series(Identity.named(names.get(i)), entries.get(i).outcome))
        .toList();
  }

  private static ImportedContender series(Identity identity, Outcome outcome) {
    return outcome.ok()
        ? ImportedContender.summarised(identity, outcome, REMEDY).inProcesses(1, REMEDY)
        : ImportedContender.of(identity, List.of(outcome));
  }

  private static void addGroups(Node file, List<Entry> entries) {
    for (Node group : file.get("groups").items()) {
      for (Node benchmark : group.get("benchmarks").items()) {
        entries.add(
            new Entry(
                file.get("filepath").text().replace('\\', '/'),
                nameOf(List.of(group.get("fullName").text(), benchmark.get("name").text())),
                // An id starts with a hash of the file and its project.
                benchmark.get("id").text().split("_", 2)[0],
                benchmark.get("mean").isPresent()
                    ? summary(benchmark, "median")
                    : Outcome.failed("vitest saved no time for it, as when it throws")));
      }
    }
  }

  private static void addTests(Node file, List<Entry> entries) {
    String path = file.get("name").text().replace('\\', '/');
    for (Node test : file.get("assertionResults").items()) {
      // Older versions of vitest and other tools write such a report too, without benchmarks.
      if (!test.get("benchmarks").isPresent()) {
        continue;
      }
      List<String> parts = new ArrayList<>(List.of(path.substring(path.lastIndexOf('/') + 1)));
      parts.addAll(test.get("ancestorTitles").texts());
      parts.add(test.get("title").text());
      String name = nameOf(parts);
      if ("failed".equals(test.get("status").textOrNull())) {
        String reason =
            test.get("failureMessages").texts().stream()
                .flatMap(String::lines)
                .findFirst()
                .orElse("its test failed");
        entries.add(new Entry(path, name, "", Outcome.failed(reason)));
      }
      test.get("benchmarks").items().stream()
          .flatMap(group -> group.get("tasks").items().stream())
          // Such a task was read from an earlier run's file, and was not measured in this one.
          .filter(task -> !task.get("fromStore").isTrue())
          .forEach(
              task ->
                  entries.add(
                      new Entry(
                          path,
                          nameOf(List.of(name, task.get("name").text())),
                          "",
                          summary(task.get("latency"), "p50"))));
    }
  }

  private static Outcome summary(Node figures, String median) {
    return new ReportedSummary(
            figures.get("mean").number(),
            figures.get(median).numberOr(Double.NaN),
            figures.get("sd").numberOr(Double.NaN),
            figures.get("min").numberOr(Double.NaN),
            figures.get("max").numberOr(Double.NaN),
            // Only the degrees of freedom have the same key in every version.
            figures.get("df").numberOr(Double.NaN) + 1)
        .times(1e-3)
        .addTo(Outcome.measured(Map.of()), ImportedContender.TIME);
  }

  /** Where files in several folders give one name, it gets the folders in which they differ. */
  private static String withFolders(Entry entry, List<Entry> all) {
    String file = entry.name.split(SEPARATOR, 2)[0];
    String folder = entry.path.substring(0, Math.max(0, entry.path.length() - file.length()));
    int shared = folder.length();
    for (Entry other : all) {
      while (other.name.equals(entry.name) && !other.path.regionMatches(0, folder, 0, shared)) {
        shared = folder.lastIndexOf('/', shared - 2) + 1;
      }
    }
    return folder.substring(shared) + entry.name;
  }
}
