package dev.bakeoff.journal;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.History;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.text.BadInput;
import java.util.List;

/** Begins a race of a bisection. Later lines refer to it as a case, with the next free number. */
record RaceLine(String type, HeaderLine.Case header) {
  static final String TYPE = "race";

  static RaceLine of(CaseHeader header) {
    return new RaceLine(TYPE, HeaderLine.Case.of(header));
  }

  /** A race that belonged nowhere would be passed over, and the answer would change unnoticed. */
  CaseHeader checked(List<History> histories, StudyHeader study) {
    CaseHeader race = header.header();
    List<String> commits = commitsOf(race);
    if (commits.size() < 2 || commits.size() > 3) {
      throw new BadInput("a race needs two or three commits");
    }
    if (histories.stream()
        .map(each -> each.ids().stream().filter(commits::contains))
        .noneMatch(inOrder -> inOrder.toList().equals(commits))) {
      throw new BadInput("no earlier history line has this race's commits, in their order");
    }
    if (study.cases().stream().noneMatch(each -> each.parameters().equals(race.parameters()))) {
      throw new BadInput("the header has no case with this race's parameters");
    }
    return race;
  }

  static List<String> commitsOf(CaseHeader race) {
    return race.contenders().stream()
        .map(each -> each.settings().getOrDefault(ContenderHeader.COMMIT, ""))
        .toList();
  }
}
