package dev.bakeoff.engine;

import dev.bakeoff.model.Ending;
import java.util.List;

/**
 * Decides which case runs when. Without a time limit, each runs to its end. With one, every case
 * first gets its fewest rounds, and those that are still open then share the rest equally. A group
 * of cases goes round by round instead, and each round visits those that are open.
 */
final class Scheduler {
  /**
   * A first round also holds warm-ups and checks, so the forecast waits for the second, unless that
   * would take this share of the time.
   */
  private static final double LONGEST_WAIT = 0.1;

  private final Engine engine;
  private final TimeLimit limit;
  private final List<CaseLoop> cases;
  private int roundsSeen;

  Scheduler(Engine engine, List<CaseLoop> cases) {
    this.engine = engine;
    this.limit = engine.timeLimit();
    this.cases = cases;
  }

  void run() {
    if (cases.stream().anyMatch(CaseLoop::isGrouped)) {
      runInStep();
    } else if (limit.isSet()) {
      cases.forEach(
          each -> visit(each, Visit.until(engine.rule().minRounds(), () -> forecast(each))));
    } else {
      cases.forEach(each -> visit(each, Visit.lasting(Double.POSITIVE_INFINITY)));
    }
    boolean cutShort = open().stream().anyMatch(each -> each.missingTrials() > 0);
    while (!mustStop() && open().stream().anyMatch(CaseLoop::hasTimeForRound)) {
      shareWhatIsLeft();
    }
    Ending.Reason reason = cutShort ? Ending.Reason.CUT_SHORT : Ending.Reason.TIME_LIMIT;
    for (CaseLoop each : open()) {
      each.leaveOpen(engine.interruption().wasRequested() ? Ending.Reason.INTERRUPTED : reason);
    }
  }

  /** Gives every open case one more round, again and again. After a resume, some must catch up. */
  private void runInStep() {
    for (int pass = 1; !mustStop(); pass++) {
      List<CaseLoop> due = open().stream().filter(CaseLoop::isDueForRound).toList();
      if (due.isEmpty()) {
        return;
      }
      int round = due.stream().mapToInt(CaseLoop::rounds).min().orElseThrow() + 1;
      engine.progress().passStarted(due.size());
      double start = limit.spent();
      due.forEach(each -> visit(each, Visit.until(round, () -> {})));
      // The first pass also holds the builds and the pilots, so it says little of the others.
      if (pass == 2) {
        limit
            .warning((engine.rule().minRounds() - round) * (limit.spent() - start))
            .ifPresent(engine.progress()::notice);
      }
    }
  }

  /**
   * Visits each open case once. What a case leaves by ending early goes to the next pass, and not
   * to the cases that happen to follow it. Shares are long, since a switch may run a setup again.
   */
  private void shareWhatIsLeft() {
    List<CaseLoop> due = open().stream().filter(CaseLoop::hasTimeForRound).toList();
    double share = limit.left() / due.size();
    for (int i = 0; i < due.size(); i++) {
      // A visit ends with a whole round, so the earlier ones have taken a little too much.
      visit(due.get(i), Visit.lasting(Math.min(share, limit.left() / (due.size() - i))));
    }
  }

  private void visit(CaseLoop loop, Visit visit) {
    if (!mustStop()) {
      loop.run(visit);
    }
  }

  private boolean mustStop() {
    return engine.interruption().wasRequested() || limit.isUp();
  }

  private List<CaseLoop> open() {
    return cases.stream().filter(CaseLoop::isOpen).toList();
  }

  /** Trials of the cases that have not begun are taken to last as long as those that have. */
  private void forecast(CaseLoop current) {
    if (++roundsSeen == 1 && current.secondsPerRound() < LONGEST_WAIT * limit.left()) {
      return;
    }
    double usual =
        cases.stream().flatMapToDouble(each -> each.secondsPerTrial().stream()).average().orElse(0);
    double needed =
        open().stream()
            .mapToDouble(each -> each.missingTrials() * each.secondsPerTrial().orElse(usual))
            .sum();
    limit.warning(needed).ifPresent(engine.progress()::notice);
  }
}
