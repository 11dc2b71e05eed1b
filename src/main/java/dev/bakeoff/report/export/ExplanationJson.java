package dev.bakeoff.report.export;

import dev.bakeoff.model.Frame;
import dev.bakeoff.stats.Cause;
import dev.bakeoff.stats.Explanation;
import dev.bakeoff.stats.Interval;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An explanation in the {@link SummaryJson summary}, whose rules hold here too. */
record ExplanationJson(
    String baseline,
    String contender,
    List<Function> functions,
    SummaryJson.AgainstBaseline comparison,
    @Nullable Rest rest,
    @Nullable String problem) {
  static ExplanationJson of(Explanation explanation) {
    return new ExplanationJson(
        explanation.whole().baseline(),
        explanation.whole().contender(),
        explanation.causes().stream().map(Function::of).toList(),
        SummaryJson.AgainstBaseline.of(explanation.whole()),
        explanation.problem() == null ? Rest.of(explanation) : null,
        explanation.problem());
  }

  record Function(
      String name,
      @Nullable String file,
      double change,
      double low,
      double high,
      Cause.Presence presence,
      boolean changed,
      @Nullable String within,
      @Nullable String caller,
      List<String> inPlaceOf) {
    static Function of(Cause cause) {
      Frame function = cause.function();
      return new Function(
          function.name(),
          function.file().isEmpty() ? null : function.file(),
          cause.change(),
          cause.interval().low(),
          cause.interval().high(),
          cause.presence(),
          function.role() == Frame.Role.CHANGED,
          cause.within() == null ? null : cause.within().name(),
          cause.caller() == null ? null : cause.caller().name(),
          cause.inPlaceOf().stream().map(Frame::name).toList());
    }
  }

  record Rest(double change, @Nullable Double low, @Nullable Double high) {
    static Rest of(Explanation explanation) {
      Interval interval = explanation.restInterval();
      return new Rest(
          explanation.rest(),
          interval == null ? null : interval.low(),
          interval == null ? null : interval.high());
    }
  }
}
