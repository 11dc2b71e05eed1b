package dev.bakeoff.plan;

import static java.util.stream.Collectors.toCollection;

import dev.bakeoff.text.Placeholders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Decides what the combinations of a study's parameters become. Each is a case, unless the study
 * has only one contender, which has nobody to compete with but itself. Then they are a grid of
 * contenders.
 *
 * <p>The contenders of a case have their shared services and their input in common, so a parameter
 * that changes those still makes cases. A command line of commands, functions or servers has
 * neither, which is why {@link Grid} can put all its combinations in one case.
 */
public final class Combinations {
  private Combinations() {}

  /**
   * The study's cases.
   *
   * @param combinations a case for each combination, without an input yet
   * @param files the inputs, whose names may hold parameters; none if the kind has no inputs
   */
  public static List<CaseSpec> toCases(
      ContenderKind kind, List<CaseSpec> combinations, List<String> files, Options study) {
    // Under revisions the contender has rivals, so each combination is a comparison already.
    List<CaseSpec> cases =
        study.has(StudyOptions.GIT_REV) ? combinations : gathered(kind, combinations, files);
    return files.isEmpty()
        ? cases
        : cases.stream().flatMap(spec -> spec.forEachInput(files).stream()).toList();
  }

  private static List<CaseSpec> gathered(
      ContenderKind kind, List<CaseSpec> combinations, List<String> files) {
    if (combinations.size() == 1 || combinations.get(0).contenders().size() > 1) {
      return combinations;
    }
    List<CaseSpec> lone = new ArrayList<>();
    for (CaseSpec spec : combinations) {
      Optional<ContenderSpec> contender = kind.asOneContender(spec.baseline());
      if (contender.isEmpty()) {
        return combinations;
      }
      lone.add(spec.with(List.of(contender.get())));
    }
    Set<String> ofTheGrid = changing(lone, CaseSpec::parameters);
    ofTheGrid.removeAll(changing(lone, spec -> inCommon(kind, spec, files)));
    return ofTheGrid.isEmpty() ? combinations : grids(lone, ofTheGrid);
  }

  /** What the contenders of one case cannot differ in. */
  private static List<Object> inCommon(ContenderKind kind, CaseSpec spec, List<String> files) {
    return List.of(
        spec.sharedServices(),
        files.stream().map(file -> Placeholders.fill(file, spec.parameters())).toList(),
        spec.baseline().options().where(kind::describesInput).texts());
  }

  private static List<CaseSpec> grids(List<CaseSpec> lone, Set<String> ofTheGrid) {
    Set<String> inTheName = changing(lone, spec -> spec.baseline().name());
    Map<Map<String, String>, List<CaseSpec>> byLabel = new LinkedHashMap<>();
    for (CaseSpec spec : lone) {
      Map<String, String> label = new LinkedHashMap<>(spec.parameters());
      label.keySet().removeAll(ofTheGrid);
      Map<String, String> unnamed = new LinkedHashMap<>(spec.parameters());
      unnamed.keySet().retainAll(ofTheGrid);
      unnamed.keySet().removeAll(inTheName);
      byLabel
          .computeIfAbsent(label, unused -> new ArrayList<>())
          .add(spec.map(contender -> contender.named(contender.name() + Grid.suffix(unnamed))));
    }
    List<CaseSpec> cases = new ArrayList<>();
    byLabel.forEach(
        (label, rivals) ->
            cases.add(
                new CaseSpec(
                    label,
                    rivals.stream().map(CaseSpec::baseline).toList(),
                    null,
                    rivals.get(0).sharedServices())));
    return cases;
  }

  /** The parameters that change this part of a case while all the others stay as they are. */
  private static Set<String> changing(List<CaseSpec> cases, Function<CaseSpec, Object> part) {
    return cases.get(0).parameters().keySet().stream()
        .filter(parameter -> changes(parameter, cases, part))
        .collect(toCollection(HashSet::new));
  }

  private static boolean changes(
      String parameter, List<CaseSpec> cases, Function<CaseSpec, Object> part) {
    Map<Map<String, String>, Object> byTheOthers = new HashMap<>();
    for (CaseSpec spec : cases) {
      Map<String, String> others = new HashMap<>(spec.parameters());
      others.remove(parameter);
      Object own = part.apply(spec);
      if (!own.equals(byTheOthers.computeIfAbsent(others, unused -> own))) {
        return true;
      }
    }
    return false;
  }
}
