package dev.bakeoff.journal;

import dev.bakeoff.model.History;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.text.BadInput;
import java.util.List;

/** The commits that a bisection searches. The first such line makes a run a bisection. */
record HistoryLine(String type, String name, List<History.Entry> commits) {
  static final String TYPE = "history";

  static HistoryLine of(History history) {
    return new HistoryLine(TYPE, history.name(), history.commits());
  }

  History history(List<History> earlier, StudyHeader study) {
    boolean isRange = earlier.isEmpty();
    History history = new History(name, commits);
    List<String> ids = history.ids();
    if (ids.stream().distinct().filter(id -> id.matches("\\p{XDigit}+")).count() < ids.size()) {
      throw new BadInput("a commit's id is damaged, or is there twice");
    }
    if (isRange && commits.size() < 2) {
      throw new BadInput("a range needs two commits or more");
    }
    if (isRange) {
      List<String> ends = List.of(ids.get(0), ids.get(ids.size() - 1));
      if (study.cases().isEmpty()
          || !study.cases().stream().map(RaceLine::commitsOf).allMatch(ends::equals)) {
        throw new BadInput("the ends of this range are not the commits that the header compares");
      }
    }
    // A branch that was there twice would have its culprits named twice.
    if (!commits.isEmpty() && earlier.contains(history)) {
      throw new BadInput("this history is there twice");
    }
    return history;
  }
}
