package dev.bakeoff.journal;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Ending;
import java.util.List;

/** The line that says why a case stopped. A resumed case has trials after it, and then another. */
record EndLine(String type, int caseIndex, Ending.Reason reason, List<Caveat> caveats) {
  static final String TYPE = "end";

  static EndLine of(int caseIndex, Ending ending) {
    return new EndLine(TYPE, caseIndex, ending.reason(), Masked.caveats(ending.caveats()));
  }

  Ending ending() {
    return new Ending(reason, caveats);
  }
}
