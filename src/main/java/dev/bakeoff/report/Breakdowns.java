package dev.bakeoff.report;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.block.Breakdown;
import dev.bakeoff.report.block.Span;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Cause;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.Difference;
import dev.bakeoff.stats.Explanation;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An explanation in words and figures. The figures add up as they are printed. */
public final class Breakdowns {
  private static final int MOST_REPLACED = 2;

  private final CaseResult result;
  private final Explanation explanation;
  private final Comparison whole;
  private final List<Cause> shown;
  private final Function<Frame, String> names;
  private final int decimals;

  private Breakdowns(CaseResult result, Explanation explanation, int most) {
    this.result = result;
    this.explanation = explanation;
    whole = explanation.whole();
    List<Cause> causes = explanation.causes();
    // The waiting is no function's, so it is never lumped together with the smaller causes.
    shown =
        Stream.concat(
                causes.stream().limit(most),
                causes.stream().skip(most).filter(cause -> cause.function().equals(Frame.WAITING)))
            .toList();
    names = FunctionNames.shortened(shown.stream().flatMap(Breakdowns::framesOf).toList());
    decimals = shown.stream().anyMatch(cause -> Math.abs(cause.change()) < 0.001) ? 2 : 1;
  }

  /**
   * Words an explanation that has no problem.
   *
   * @param most how many causes get a line of their own
   * @param number as in {@link Breakdown}
   */
  public static Breakdown of(CaseResult result, Explanation explanation, int most, int number) {
    Breakdowns words = new Breakdowns(result, explanation, most);
    return new Breakdown(
        new Nicknames(result.header()).in(words.headline()),
        number,
        words.lines(),
        words.sentences());
  }

  private static Stream<Frame> framesOf(Cause cause) {
    return Stream.concat(
            Stream.of(cause.function(), cause.within(), cause.caller()), cause.inPlaceOf().stream())
        .filter(Objects::nonNull);
  }

  private String headline() {
    String label = CaseLabels.text(result);
    // A benchmark at two revisions needs no more than its name.
    boolean brief =
        result.header().parameters().containsKey(CaseLabels.BENCHMARK)
            && result.header().comparesRevisions()
            && result.header().contenders().size() == 2;
    String subject = brief ? label : (label.isEmpty() ? "" : label + ": ") + whole.contender();
    boolean differs = whole.verdict() == Verdict.WORSE || whole.verdict() == Verdict.BETTER;
    String finding =
        differs
            ? difference(brief ? "" : " than " + whole.baseline())
            : noDifference(brief ? "before" : whole.baseline());
    if (shown.isEmpty()) {
      return subject + finding + (differs ? ", but" : ", and") + " no function stands out.";
    }
    return subject + finding + (differs ? ", because of:" : ", but these parts changed:");
  }

  private String difference(String than) {
    Difference difference = Difference.of(whole);
    String range = difference.range();
    return " is "
        + difference.words()
        + than
        + Sentences.on(whole.metric())
        + (range.isEmpty() ? "" : " (" + range + ")");
  }

  private String noDifference(String baseline) {
    String time = whole.metric().is(Metric.Trait.IMPLIED) ? "time" : whole.metric().name();
    Difference difference = Difference.of(whole);
    String between = difference.between(difference::word);
    return (whole.verdict() == Verdict.SAME
            ? " takes the same " + time + " as "
            : " may take more or less " + time + " than ")
        + baseline
        + (between.isEmpty() ? "" : " (" + between + ")");
  }

  private List<Breakdown.Line> lines() {
    if (shown.isEmpty()) {
      return List.of();
    }
    List<Breakdown.Line> lines = new ArrayList<>();
    double left = rounded(whole.estimate() - 1);
    for (Cause cause : shown) {
      lines.add(line(cause));
      left -= rounded(cause.change());
    }
    List<Cause> smaller = explanation.causes().stream().filter(c -> !shown.contains(c)).toList();
    if (!smaller.isEmpty()) {
      double sum = smaller.stream().mapToDouble(Cause::change).sum();
      lines.add(line(sum, null, Words.count(smaller.size(), "smaller clear change")));
      left -= rounded(sum);
    }
    // The last line takes up the others' rounding.
    lines.add(line(left, explanation.restInterval(), "everything else"));
    return lines;
  }

  private Breakdown.Line line(double change, @Nullable Interval interval, String words) {
    return new Breakdown.Line(signed(change), reach(interval), prose(words), "", List.of());
  }

  private Breakdown.Line line(Cause cause) {
    Frame function = cause.function();
    boolean waiting = function.equals(Frame.WAITING);
    return new Breakdown.Line(
        signed(cause.change()),
        reach(cause.interval()),
        waiting ? prose("waiting") : name(function),
        function.file(),
        waiting ? notesOfWaiting(cause) : notes(cause));
  }

  private List<Span> notesOfWaiting(Cause cause) {
    List<Span> notes = new ArrayList<>(List.of(prose("off the CPU")));
    note(notes, "mostly in ", cause.within());
    note(notes, "called by ", cause.caller());
    return notes;
  }

  private List<Span> notes(Cause cause) {
    List<Span> notes = new ArrayList<>();
    if (cause.presence() != Cause.Presence.BOTH) {
      note(
          notes,
          cause.presence() == Cause.Presence.NEW ? "took no time before" : "takes no time now");
    }
    if (cause.function().role() == Frame.Role.CHANGED) {
      note(notes, "changed in " + whole.contender());
    }
    List<Frame> replaced = cause.inPlaceOf();
    for (int i = 0; i < Math.min(replaced.size(), MOST_REPLACED); i++) {
      if (i == 0) {
        note(notes, "in place of ", replaced.get(i));
      } else {
        notes.addAll(List.of(prose(" and "), name(replaced.get(i))));
      }
    }
    if (replaced.size() > MOST_REPLACED) {
      notes.add(prose(" and " + (replaced.size() - MOST_REPLACED) + " more"));
    }
    note(notes, "mostly in ", cause.within());
    note(notes, "called by ", cause.caller());
    return notes;
  }

  private static void note(List<Span> notes, String words) {
    notes.add(prose((notes.isEmpty() ? "" : ", ") + words));
  }

  private void note(List<Span> notes, String words, @Nullable Frame function) {
    if (function != null) {
      note(notes, words);
      notes.add(name(function));
    }
  }

  private List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    if (shown.isEmpty() && whole.verdict() != Verdict.SAME) {
      sentences.add(
          "A difference may be spread over many functions. A longer --explain-time"
              + " would narrow the intervals.");
    }
    if (!shown.isEmpty() && Difference.of(whole).isFactor()) {
      sentences.add(
          "The lines are shares of the baseline's time, and add up to "
              + signed(whole.estimate() - 1)
              + ".");
    }
    if (!whole.metric().equals(result.primary())) {
      sentences.add(
          "This explains "
              + whole.metric().name()
              + ", and not "
              + result.primary().name()
              + ", on which the verdict rests.");
    }
    return sentences;
  }

  private Span name(Frame function) {
    return new Span(Span.Kind.NAME, names.apply(function));
  }

  private static Span prose(String words) {
    return new Span(Span.Kind.PROSE, words);
  }

  private double rounded(double share) {
    return Double.parseDouble(Amounts.fixed(100 * share, decimals)) / 100;
  }

  private String signed(double share) {
    return (rounded(share) < 0 ? "" : "+") + Amounts.fixed(100 * share, decimals) + "%";
  }

  private String reach(@Nullable Interval interval) {
    return interval == null
        ? ""
        : "± " + Amounts.fixed(100 * (interval.high() - interval.low()) / 2, decimals);
  }
}
