package dev.bakeoff.stats;

import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.text.Names;
import dev.bakeoff.text.Placeholders;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One contender through several cases. Its name may change with the parameters, as {@code sleep
 * 0.0{n}}'s does, so a series follows the template.
 *
 * @param steps one for each case; empty where the case lacks the contender
 */
public record Series(String name, List<Optional<ContenderResult>> steps) {
  /** The series of these cases, in the order of their contenders. */
  public static List<Series> of(StudyHeader study, List<CaseResult> cases) {
    return byPosition(study, cases).orElseGet(() -> byName(cases));
  }

  private static List<Series> byName(List<CaseResult> cases) {
    Map<String, List<Optional<ContenderResult>>> steps = new LinkedHashMap<>();
    for (int i = 0; i < cases.size(); i++) {
      for (ContenderResult contender : cases.get(i).contenders().all()) {
        steps
            .computeIfAbsent(
                contender.name(),
                name -> new ArrayList<>(Collections.nCopies(cases.size(), Optional.empty())))
            .set(i, Optional.of(contender));
      }
    }
    return steps.entrySet().stream()
        .map(each -> new Series(each.getKey(), each.getValue()))
        .toList();
  }

  /**
   * Bakeoff lists a study's contenders in one order in every case. Another tool's file need not.
   */
  private static Optional<List<Series>> byPosition(StudyHeader study, List<CaseResult> cases) {
    if (cases.stream().map(result -> result.contenders().all().size()).distinct().count() != 1) {
      return Optional.empty();
    }
    List<Map<String, String>> parameters =
        cases.stream().map(result -> result.header().parameters()).toList();
    List<List<ContenderResult>> columns = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (int i = 0; i < cases.get(0).contenders().all().size(); i++) {
      int position = i;
      List<ContenderResult> column =
          cases.stream().map(result -> result.contenders().all().get(position)).toList();
      Optional<String> template =
          Placeholders.templateOf(column.stream().map(ContenderResult::name).toList(), parameters)
              .or(
                  () ->
                      Placeholders.templateOf(
                          column.stream().map(each -> each.header().subject()).toList(),
                          parameters));
      if (template.isEmpty() && study.kind().equals(StudyHeader.IMPORT)) {
        return Optional.empty();
      }
      columns.add(column);
      names.add(template.orElse(column.get(0).name() + " and its like"));
    }
    List<String> distinct = Names.distinct(names);
    return Optional.of(
        IntStream.range(0, columns.size())
            .mapToObj(
                i ->
                    new Series(distinct.get(i), columns.get(i).stream().map(Optional::of).toList()))
            .toList());
  }
}
