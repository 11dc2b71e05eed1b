package dev.bakeoff.importer;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Status;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Decides which series are rivals in which case. */
final class Arrangement {
  private static final String BENCHMARK = "benchmark";

  private Arrangement() {}

  /** A file's own rivals stay together, and any other benchmark is a case by itself. */
  static List<ImportedCase> ofOneFile(List<ImportedContender> all) {
    List<String> labels = Labels.of(all.stream().map(ImportedContender::identity).toList());
    Map<Map<String, String>, ImportedCase> cases = new LinkedHashMap<>();
    for (int i = 0; i < all.size(); i++) {
      ImportedContender series = all.get(i);
      String label = labels.get(i);
      ImportedContender.Position position =
          series.position() != null
              ? series.position()
              : new ImportedContender.Position(Map.of(BENCHMARK, label), label, Map.of(), false);
      cases
          .computeIfAbsent(
              position.caseParameters(), key -> new ImportedCase(key, position.paired()))
          .add(position.contender(), position.contenderParameters(), series);
    }
    return List.copyOf(cases.values());
  }

  /** Each file is a contender, and each benchmark a case. */
  static List<ImportedCase> ofFiles(List<String> names, List<List<ImportedContender>> files) {
    List<Pairing.Benchmark> benchmarks = Pairing.of(files);
    List<String> labels = Labels.of(benchmarks.stream().map(Pairing.Benchmark::identity).toList());
    List<ImportedCase> cases = new ArrayList<>();
    for (Pairing.Benchmark benchmark : benchmarks) {
      ImportedCase rivals = new ImportedCase(Map.of(BENCHMARK, labels.get(cases.size())), false);
      for (int file = 0; file < files.size(); file++) {
        ImportedContender series = benchmark.byFile().get(file);
        rivals.add(
            names.get(file),
            Map.of(),
            series != null ? series : absent(benchmark.identity(), files.get(file)));
      }
      cases.add(rivals);
    }
    return cases;
  }

  private static ImportedContender absent(Identity identity, List<ImportedContender> file) {
    if (identity.isWholePackage()) {
      return ImportedContender.rejected(
          identity, Status.UNSUPPORTED, "the package did not fail in this file");
    }
    Optional<String> packageFailure =
        file.stream()
            .filter(
                each -> each.identity().isWholePackage() && each.identity().fitsScopeOf(identity))
            .findFirst()
            .map(each -> each.samples().get(0).reason());
    if (packageFailure.isPresent()) {
      return ImportedContender.rejected(
          identity, Status.FAILED, "its package failed before it ran: " + packageFailure.get());
    }
    return ImportedContender.rejected(
            identity, Status.UNSUPPORTED, "this file does not have the benchmark")
        .with(
            CaveatCode.UNPAIRED_BENCHMARK,
            "No benchmark of this file is surely the same one, so it is not compared. Check whether"
                + " it was renamed, filtered out or failed.");
  }
}
