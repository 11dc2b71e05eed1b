package dev.bakeoff.cli;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Progress;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.terminal.TerminalReport;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.secrets.Secrets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells how a study is going on standard error: notices always, a bar on a terminal only. */
final class ProgressLine implements Progress {
  private static final int BAR_CELLS = 24;
  private static final long REDRAW_NANOS = 100_000_000;

  private final boolean drawn;
  private final boolean previews;
  private List<CaseRun> cases = List.of();
  private @Nullable StudyHeader previewed;
  private boolean visible;
  private boolean forecastDue;
  private long lastDrawn;

  /** With {@code previews}, the results of each case's first round are shown at once. */
  ProgressLine(boolean drawn, boolean previews) {
    this.drawn = drawn;
    this.previews = previews;
  }

  @Override
  public void studyStarted(StudyHeader study, List<CaseRun> toRun) {
    cases = toRun;
    previewed = previews ? study : null;
  }

  @Override
  public void notice(String message) {
    clear();
    Secrets.mask(message).lines().forEach(line -> System.err.println(Text.wrap(line, "  ")));
  }

  @Override
  public void caseStarted(int caseIndex) {
    forecastDue = true;
    String notice = cases.get(caseIndex).notice();
    if (notice != null) {
      notice(notice);
    }
    draw(caseLabel(caseIndex) + "round 1");
  }

  @Override
  public void trialEnded(Position position) {
    if (drawn && System.nanoTime() - lastDrawn > REDRAW_NANOS) {
      int full =
          (int)
              (BAR_CELLS
                  * position.secondsSpent()
                  / Math.max(1e-9, position.secondsSpent() + position.secondsLeft()));
      draw(
          "█".repeat(full)
              + "░".repeat(BAR_CELLS - full)
              + " "
              + caseLabel(position.caseIndex())
              + "round "
              + (position.rounds() + 1)
              + ", at most "
              + Amounts.roughly(left(position))
              + " left");
    }
  }

  @Override
  public void roundEnded(Position position, List<Trial> trials) {
    if (forecastDue
        && cases.get(position.caseIndex()).notice() != null
        && position.secondsLeft() > 0) {
      notice("Projected time: at most " + Amounts.roughly(left(position)) + " more.");
    }
    if (forecastDue && previewed != null && position.secondsLeft() > 0) {
      clear();
      CaseResult soFar =
          CaseResult.of(
              new CaseRecord(cases.get(position.caseIndex()).header(), trials, null), previewed);
      System.err.println(
          "\n"
              + TerminalReport.provisional(soFar, Display.PLAIN)
              + "At most "
              + Amounts.roughly(left(position))
              + " to go.\n");
    }
    forecastDue = false;
  }

  /** Later cases are taken to last as long as this one. */
  private double left(Position position) {
    return position.secondsLeft()
        + (cases.size() - 1 - position.caseIndex())
            * (position.secondsSpent() + position.secondsLeft());
  }

  private String caseLabel(int caseIndex) {
    return cases.size() == 1 ? "" : "case " + (caseIndex + 1) + "/" + cases.size() + ", ";
  }

  private void draw(String line) {
    if (drawn) {
      System.err.print("\r" + line + "\u001b[K");
      visible = true;
      lastDrawn = System.nanoTime();
    }
  }

  void clear() {
    if (visible) {
      System.err.print("\r\u001b[K");
    }
    visible = false;
  }
}
