package dev.bakeoff.cli;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Progress;
import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.journal.Masked;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.report.CaseLabels;
import dev.bakeoff.report.outline.TerminalOutline;
import dev.bakeoff.report.terminal.TerminalRenderer;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells how a study is going on standard error: notices always, a bar on a terminal, and a line now
 * and then in a log.
 */
final class ProgressLine implements Progress, AutoCloseable {
  private static final int BAR_CELLS = 10;
  private static final long REDRAW_NANOS = 100_000_000;

  private final Masked masked;
  private final boolean drawn;
  private final boolean previews;
  private final Heartbeat beat;
  private List<CaseRun> cases = List.of();
  private @Nullable StudyHeader study;
  private Position position = new Position(0, 0, 0, 0);
  private RatiosSoFar ratios = new RatiosSoFar("");
  private List<String> shortNames = List.of();

  /** The contenders whose last trial was over before the eye could follow it. */
  private final Set<Integer> quick = new HashSet<>();

  /** The cases that have begun, each of which may pause and go on later. */
  private final Set<Integer> begun = new HashSet<>();

  private TimeLimit limit = new TimeLimit(Double.POSITIVE_INFINITY, System::nanoTime);

  /** In a suite, the line follows the benchmarks, since its trials are too short to follow. */
  private int openBenchmarks;

  private int running;
  private int rival;
  private long trialStart;
  private final Set<String> noticed = new HashSet<>();
  private boolean repeats;
  private boolean visible;
  private int roundsOfVisit;
  private boolean firstVisit;
  private long lastDrawn;

  /** What the terminal and the log say, apart from any step. */
  private String line = "Preparing…";

  private Supplier<String> activity = () -> "preparing";
  private Supplier<String> outlook = () -> "";

  /** In a bisection, the number of the race; otherwise -1. */
  private int race = -1;

  /** With {@code previews}, the results of each case's first round are shown at once. */
  ProgressLine(boolean drawn, boolean previews, Masker masker, Heartbeat beat) {
    this.beat = beat;
    this.masked = new Masked(masker);
    this.drawn = drawn;
    this.previews = previews;
  }

  /** Shows at once that Bakeoff is at work, since setups and compilers can take a while. */
  void preparing() {
    draw("Preparing…");
  }

  /** Says what a bisection does next. */
  void betweenRaces(String message) {
    race = Math.max(0, race);
    say(message);
    line = "Preparing…";
    doing(() -> "preparing race " + (race + 1), () -> "");
  }

  @Override
  public void step(String what) {
    String step = what.isEmpty() ? "" : masked.message(what).replace('\n', ' ');
    if (drawn) {
      show(step.isEmpty() ? line : Character.toUpperCase(step.charAt(0)) + step.substring(1) + "…");
    }
    Supplier<String> outer = activity;
    Supplier<String> left = outlook;
    if (step.isEmpty()) {
      beat.backTo(() -> outer.get() + left.get());
    } else {
      beat.doing(() -> outer.get() + ": " + step + left.get());
    }
  }

  private void doing(Supplier<String> what, Supplier<String> left) {
    activity = what;
    outlook = left;
    beat.doing(() -> what.get() + left.get());
  }

  /** The log's line for the trial of a contender, or for one of each if there is none. */
  private void logTrial(@Nullable Integer contender) {
    Position at = position;
    CaseHeader header = published(at.caseIndex());
    doing(
        () ->
            (race < 0 ? "" : "race " + race + ", ")
                + caseLabel(at.caseIndex())
                + "round "
                + (at.rounds() + 1)
                + (header.label().isEmpty() ? "" : " of " + Text.cut(CaseLabels.text(header), 60))
                + (contender == null
                    ? ""
                    : ", " + ShortNames.of(header.names(), 40).get(contender)),
        () ->
            (openBenchmarks > 0 ? "; " + openBenchmarks + " open" : "")
                + (limit.isSet() || at.secondsLeft() > 0 ? atMost(left(at)) : ""));
  }

  private String atMost(double seconds) {
    return "; at most " + Amounts.roughly(seconds) + " left" + (race < 0 ? "" : " in this race");
  }

  @Override
  public void profiledRoundStarted(CaseHeader header, int round, double secondsLeft) {
    doing(
        () -> ("explaining " + CaseLabels.text(header)).strip() + ", round " + round,
        () -> "; at most " + Amounts.roughly(secondsLeft) + " left");
    if (drawn && System.nanoTime() - lastDrawn >= REDRAW_NANOS) {
      draw(activity.get() + outlook.get());
    }
  }

  @Override
  public void passStarted(int open) {
    openBenchmarks = open;
  }

  @Override
  public void studyStarted(StudyHeader header, List<CaseRun> toRun, TimeLimit timeLimit) {
    // Each race of a bisection is a study again.
    repeats = study != null;
    race += race < 0 ? 0 : 1;
    begun.clear();
    limit = timeLimit;
    cases = toRun;
    study = header;
  }

  @Override
  public void notice(String message) {
    if (noticed.add(message) || !repeats) {
      say(message);
    }
  }

  private void say(String message) {
    clear();
    masked.message(message).lines().forEach(line -> System.err.println(Text.wrap(line, "  ")));
  }

  @Override
  public void caseStarted(Position start) {
    int caseIndex = start.caseIndex();
    firstVisit = begun.add(caseIndex);
    roundsOfVisit = 0;
    position = start;
    String notice = cases.get(caseIndex).notice();
    if (firstVisit && notice != null) {
      notice(notice);
    }
    if (drawn && openBenchmarks > 0) {
      drawBenchmark(published(caseIndex));
    } else if (drawn) {
      CaseHeader header = published(caseIndex);
      ratios = new RatiosSoFar(requireNonNull(study).primaryOf(header));
      Map<String, String> byName =
          ShortNames.byName(header.names(), Math.max(12, Terminal.columns() / 4));
      shortNames = header.names().stream().map(byName::get).toList();
      rival = shortNames.size() - 1;
      quick.clear();
    }
  }

  /** The name comes last, so that a long one is all that a narrow terminal cuts. */
  private void drawBenchmark(CaseHeader header) {
    draw(
        bar(limit.spent(), limit.spent() + limit.left())
            + " round "
            + (position.rounds() + 1)
            + ", "
            + openBenchmarks
            + " of "
            + cases.size()
            + " open, at most "
            + Amounts.roughly(limit.left())
            + " left: "
            + Text.printable(String.join(", ", header.parameters().values())).replace('\n', ' '));
  }

  private static String bar(double spent, double total) {
    int full = (int) (BAR_CELLS * spent / Math.max(1e-9, total));
    return "█".repeat(full) + "░".repeat(BAR_CELLS - full);
  }

  private boolean drawsTrials() {
    return drawn && openBenchmarks == 0;
  }

  /**
   * The case as the journal has it. Names are masked there, as they must be before they are cut
   * short.
   */
  private CaseHeader published(int caseIndex) {
    return requireNonNull(study).cases().get(caseIndex);
  }

  @Override
  public void trialStarted(int contender) {
    logTrial(contender);
    running = contender;
    trialStart = System.nanoTime();
    // A long trial must always be drawn, or the line would name another contender throughout it.
    if (drawsTrials() && (!quick.contains(contender) || trialStart - lastDrawn > REDRAW_NANOS)) {
      redraw(contender, shortNames.get(contender));
    }
  }

  @Override
  public void slicesStarted(List<Integer> contenders) {
    logTrial(null);
    if (drawsTrials()) {
      int last = contenders.get(contenders.size() - 1);
      redraw(
          last,
          shortNames.get(last)
              + (contenders.size() > 1 ? " and " + (contenders.size() - 1) + " more" : ""));
    }
  }

  @Override
  public void trialEnded(Position now) {
    position = now;
    if (System.nanoTime() - trialStart < REDRAW_NANOS) {
      quick.add(running);
    } else {
      quick.remove(running);
    }
  }

  private void redraw(int contender, String who) {
    rival = ratios.of(contender).isPresent() ? contender : rival;
    Optional<Difference> ratio = ratios.of(rival);
    double spent = limit.isSet() ? limit.spent() : position.secondsSpent();
    double total = spent + (limit.isSet() ? limit.left() : position.secondsLeft());
    draw(
        bar(spent, total)
            + " "
            + caseLabel(position.caseIndex())
            + "round "
            + (position.rounds() + 1)
            + ", "
            + who
            + (ratio.isEmpty()
                ? ""
                : "; "
                    + (rival == contender ? "" : shortNames.get(rival) + " ")
                    + ratio.get().words()
                    + " so far")
            + (total > 0 ? atMost(left(position)) : ""));
  }

  @Override
  public void roundEnded(Position position, List<Trial> trials) {
    if (drawsTrials()) {
      ratios.update(trials);
    }
    roundsOfVisit++;
    if (!firstVisit || position.secondsLeft() == 0) {
      return;
    }
    // Only the second round shows how long the setups take that run again at each switch.
    if (roundsOfVisit == 2 && cases.get(position.caseIndex()).notice() != null) {
      notice("Projected time: at most " + Amounts.roughly(left(position)) + " more.");
    }
    if (roundsOfVisit == 1 && previews) {
      clear();
      CaseResult soFar =
          CaseResult.of(
              new CaseRecord(
                  published(position.caseIndex()),
                  trials.stream().map(masked::trial).toList(),
                  null),
              requireNonNull(study));
      System.err.println(
          "\n"
              + TerminalRenderer.render(TerminalOutline.provisional(soFar), false)
              + "At most "
              + Amounts.roughly(left(position))
              + " to go.\n");
    }
  }

  /** Without a time limit, later cases are taken to last as long as this one. */
  private double left(Position position) {
    if (limit.isSet()) {
      return limit.left();
    }
    return position.secondsLeft()
        + (cases.size() - 1 - position.caseIndex())
            * (position.secondsSpent() + position.secondsLeft());
  }

  private String caseLabel(int caseIndex) {
    return cases.size() == 1 ? "" : "case " + (caseIndex + 1) + "/" + cases.size() + ", ";
  }

  private void draw(String next) {
    line = next;
    show(next);
  }

  private void show(String text) {
    if (drawn) {
      // A line that wrapped could not be drawn over.
      System.err.print("\r" + Text.cut(text, Terminal.columns() - 1) + "\u001b[K");
      visible = true;
      lastDrawn = System.nanoTime();
    }
  }

  @Override
  public void close() {
    beat.close();
    clear();
  }

  private void clear() {
    if (visible) {
      System.err.print("\r\u001b[K");
    }
    visible = false;
  }
}
