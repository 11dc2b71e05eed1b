package dev.bakeoff.stats;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Trial;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the commands that ended otherwise than their rivals, and so did other work. */
final class ExitCodes {
  private ExitCodes() {}

  static List<Caveat> find(List<ContenderResult> contenders) {
    Set<String> all = new HashSet<>();
    List<String> seen = new ArrayList<>();
    for (ContenderResult contender : contenders) {
      Set<String> codes = new TreeSet<>();
      for (Trial trial : contender.trials()) {
        String code = trial.outcome().details().get(Outcome.EXIT_CODE);
        if (code != null) {
          codes.add(code);
        }
      }
      all.addAll(codes);
      seen.add(contender.name() + ": " + String.join(", ", codes));
    }
    return all.size() < 2
        ? List.of()
        : List.of(
            CaveatCode.EXIT_CODES_DIFFER.general(
                "Exit codes differ ("
                    + String.join("; ", Words.firstFew(seen, 8))
                    + "), so these runs may not be doing the same work. Look with --show-output, or"
                    + " accept fewer codes with -i=CODES."));
  }
}
