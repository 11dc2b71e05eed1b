package dev.bakeoff.journal;

import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Ending;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The line that says why a case stopped. A resumed case has trials after it, and then another. */
record EndLine(
    String type,
    int caseIndex,
    Ending.Reason reason,
    List<Caveat> caveats,
    @OmitIfEmpty @Nullable Boolean slicesWouldApply,
    @OmitIfEmpty Map<String, String> outputs) {
  static final String TYPE = "end";

  static EndLine of(int caseIndex, Ending ending) {
    return new EndLine(
        TYPE,
        caseIndex,
        ending.reason(),
        ending.caveats(),
        ending.slicesWouldApply() ? true : null,
        ending.outputs());
  }

  Ending ending() {
    return new Ending(reason, caveats, Boolean.TRUE.equals(slicesWouldApply), outputs);
  }
}
