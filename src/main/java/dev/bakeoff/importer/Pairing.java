package dev.bakeoff.importer;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.secret.Masker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;

/**
 * Finds each benchmark in the other files. Equal identities pair first. What is left pairs only
 * where it differs in how it was run, and where no other pair is possible.
 */
final class Pairing {
  private static final List<BiPredicate<Identity, Identity>> LOOSER_RULES =
      List.of(
          (one, other) -> one.name().equals(other.name()) && one.threads().equals(other.threads()),
          (one, other) -> one.threads().equals(other.threads()),
          (one, other) -> true);

  /**
   * One benchmark, and its series in each file that has it.
   *
   * @param identity as the first of those files gives it
   */
  record Benchmark(Identity identity, Map<Integer, ImportedContender> byFile) {}

  private final List<Benchmark> benchmarks = new ArrayList<>();

  private final Set<Integer> filesWithDoubtfulSuffix = new HashSet<>();

  private Pairing() {}

  static List<Benchmark> of(List<List<ImportedContender>> files) {
    Pairing pairing = new Pairing();
    for (int file = 0; file < files.size(); file++) {
      pairing.add(file, files.get(file));
    }
    return pairing.benchmarks;
  }

  private void add(int file, List<ImportedContender> all) {
    if (GoName.suffixIsInDoubt(all.stream().map(series -> series.identity().name()).toList())) {
      filesWithDoubtfulSuffix.add(file);
    }
    List<ImportedContender> left = pairEqual(file, notingMaskedNamesakes(all));
    for (BiPredicate<Identity, Identity> rule : LOOSER_RULES) {
      left = pairLoosely(file, left, rule);
    }
    for (ImportedContender series : left) {
      benchmarks.add(new Benchmark(series.identity(), new HashMap<>(Map.of(file, series))));
    }
  }

  /** Masking can give several benchmarks one name, and then only their order tells them apart. */
  private static List<ImportedContender> notingMaskedNamesakes(List<ImportedContender> all) {
    Map<String, Long> counts = all.stream().collect(groupingBy(Pairing::unnumbered, counting()));
    return all.stream()
        .map(
            series ->
                series.identity().name().contains(Masker.MASK)
                        && counts.getOrDefault(unnumbered(series), 0L) > 1
                    ? series.with(
                        CaveatCode.SETTINGS_DIFFER,
                        "Masking gave several benchmarks of this file the same name, so they are"
                            + " paired by their order. Check that each run had them in the same"
                            + " order, or tell them apart by a name or parameter that is no"
                            + " secret.")
                    : series)
        .toList();
  }

  /** The name without the number that a run gives to contenders whose names are equal. */
  private static String unnumbered(ImportedContender series) {
    return series.identity().name().replaceFirst(" #\\d+$", "");
  }

  /** Go's size-10 and size-1000 pair only if some file shows that the number counts CPUs. */
  private boolean mayDifferInSize(Benchmark benchmark, int file, Identity identity) {
    return filesWithDoubtfulSuffix.contains(file)
        && filesWithDoubtfulSuffix.containsAll(benchmark.byFile.keySet())
        && !benchmark.identity.name().equals(identity.name())
        && !identity.name().equals(identity.stem())
        && !benchmark.identity.name().equals(benchmark.identity.stem());
  }

  /** Returns those left over. Benchmarks that one file has twice pair in their order. */
  private List<ImportedContender> pairEqual(int file, List<ImportedContender> all) {
    Map<List<Object>, List<Benchmark>> byName = new HashMap<>();
    for (Benchmark benchmark : benchmarks) {
      // An earlier file may know the benchmark by another name than the first does.
      benchmark.byFile.values().stream()
          .map(series -> key(series.identity()))
          .distinct()
          .forEach(key -> byName.computeIfAbsent(key, unused -> new ArrayList<>()).add(benchmark));
    }
    List<ImportedContender> left = new ArrayList<>();
    for (ImportedContender series : all) {
      byName.getOrDefault(key(series.identity()), List.of()).stream()
          .filter(benchmark -> !benchmark.byFile.containsKey(file))
          .findFirst()
          .ifPresentOrElse(benchmark -> benchmark.byFile.put(file, series), () -> left.add(series));
    }
    return left;
  }

  /** Go's thread count is a guess from the name, so there the name alone is the surer guide. */
  private static List<Object> key(Identity identity) {
    String threads = identity.scope().containsKey(Identity.MODE) ? identity.threads() : "";
    return List.of(identity.name(), threads, identity.scope());
  }

  private List<ImportedContender> pairLoosely(
      int file, List<ImportedContender> all, BiPredicate<Identity, Identity> rule) {
    Map<String, List<Benchmark>> open =
        benchmarks.stream()
            .filter(benchmark -> !benchmark.byFile.containsKey(file))
            .collect(groupingBy(benchmark -> benchmark.identity.stem()));
    Map<String, List<ImportedContender>> rivals =
        all.stream().collect(groupingBy(series -> series.identity().stem()));
    List<ImportedContender> left = new ArrayList<>();
    for (ImportedContender series : all) {
      String stem = series.identity().stem();
      BiPredicate<Benchmark, ImportedContender> fits =
          (benchmark, each) ->
              benchmark.identity.fitsScopeOf(each.identity())
                  && rule.test(benchmark.identity, each.identity())
                  && !mayDifferInSize(benchmark, file, each.identity());
      List<Benchmark> found =
          open.getOrDefault(stem, List.of()).stream()
              .filter(each -> fits.test(each, series))
              .toList();
      boolean alone =
          found.size() == 1
              && rivals.getOrDefault(stem, List.of()).stream()
                      .filter(each -> fits.test(found.get(0), each))
                      .count()
                  == 1;
      if (alone) {
        found.get(0).byFile.put(file, series);
      } else {
        left.add(series);
      }
    }
    return left;
  }
}
