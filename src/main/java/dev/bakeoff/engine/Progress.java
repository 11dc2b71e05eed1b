package dev.bakeoff.engine;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import java.util.List;

/**
 * Told how a case is going, between trials and never during one. Contenders are given by their ids,
 * and no text is masked but the journal's header.
 */
public interface Progress {
  /**
   * Where a case stands.
   *
   * @param rounds how many are complete
   * @param secondsLeft at most, if nothing is settled early
   */
  record Position(int caseIndex, int rounds, double secondsSpent, double secondsLeft) {}

  /** Something that the user should know now. */
  default void notice(String message) {}

  /**
   * A slow step that is no trial, such as "building x", has begun. It is empty once that is over.
   */
  default void step(String what) {}

  default void studyStarted(StudyHeader study, List<CaseRun> cases, TimeLimit limit) {}

  /** The cases of a group are about to take a round, and this many of them are still open. */
  default void passStarted(int open) {}

  /** Under a time limit, a case may pause, and this is called again when it goes on. */
  default void caseStarted(Position position) {}

  default void trialStarted(int contender) {}

  default void slicesStarted(List<Integer> contenders) {}

  /** {@code header} is masked. The rounds end in {@code secondsLeft} at the latest. */
  default void profiledRoundStarted(CaseHeader header, int round, double secondsLeft) {}

  default void trialEnded(Position position) {}

  default void roundEnded(Position position, List<Trial> trials) {}
}
