package dev.bakeoff.journal;

import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Trial;

/** Where the engine puts what happens. */
public interface Recorder {
  void record(int caseIndex, Trial trial);

  void record(int caseIndex, Ending ending);
}
