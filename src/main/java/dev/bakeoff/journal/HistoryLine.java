package dev.bakeoff.journal;

import dev.bakeoff.model.History;
import dev.bakeoff.text.BadInput;
import java.util.List;

/** The commits that a bisection searches. The first such line makes a run a bisection. */
record HistoryLine(String type, String name, List<History.Entry> commits) {
  static final String TYPE = "history";

  static HistoryLine of(History history) {
    return new HistoryLine(TYPE, history.name(), history.commits());
  }

  History history(boolean isRange) {
    if (isRange && commits.size() < 2) {
      throw new BadInput("a range needs two commits or more");
    }
    return new History(name, commits);
  }
}
