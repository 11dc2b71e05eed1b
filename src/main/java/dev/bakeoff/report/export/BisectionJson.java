package dev.bakeoff.report.export;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.History;
import dev.bakeoff.report.BisectionSentences;
import dev.bakeoff.report.export.SummaryJson.AgainstBaseline;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.Creep;
import dev.bakeoff.stats.bisection.Culprit;
import dev.bakeoff.stats.bisection.Leg;
import dev.bakeoff.stats.bisection.RaceResult;
import dev.bakeoff.stats.bisection.Span;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A bisection in the {@link SummaryJson summary}, whose rules hold here too. */
record BisectionJson(
    Bisection.Answer answer,
    String reason,
    String range,
    @Nullable Map<String, String> parameters,
    @Nullable String metric,
    List<Step> culprits,
    @Nullable Creep creep,
    List<Stretch> unfinished,
    List<Broken> broken,
    List<Race> races) {
  static BisectionJson of(Analysis analysis, Bisection bisection) {
    RaceResult followed = bisection.followed();
    return new BisectionJson(
        bisection.answer(),
        new BisectionSentences(analysis).inOneLine(),
        bisection.range().name(),
        followed == null ? null : followed.result().header().parameters(),
        followed == null ? null : followed.result().primary().name(),
        bisection.culprits().stream().map(Step::of).toList(),
        bisection.creep(),
        bisection.unfinished().stream().map(Stretch::of).toList(),
        bisection.broken().entrySet().stream()
            .map(each -> new Broken(each.getKey(), each.getValue()))
            .toList(),
        bisection.races().stream().map(Race::of).toList());
  }

  record Step(
      String first,
      String last,
      @Nullable Double ratio,
      @Nullable Double difference,
      @Nullable Double low,
      @Nullable Double high,
      boolean worse,
      String subject,
      String parent,
      List<String> merges,
      List<Caveat> caveats,
      List<ExplanationJson> explanations) {
    static Step of(Culprit culprit) {
      Span span = culprit.span();
      AgainstBaseline change = AgainstBaseline.of(culprit.comparison());
      return new Step(
          span.suspects().get(0).id(),
          span.newer().id(),
          change.ratio(),
          change.difference(),
          change.low(),
          change.high(),
          culprit.comparison().worsening() > 0,
          span.newer().subject(),
          span.older().id(),
          culprit.merges().stream().map(History.Entry::id).toList(),
          culprit.race().result().caveats(),
          culprit.explanations().stream().map(ExplanationJson::of).toList());
    }
  }

  record Stretch(String first, String last) {
    static Stretch of(Span span) {
      return new Stretch(span.suspects().get(0).id(), span.newer().id());
    }
  }

  record Broken(String commit, String reason) {}

  record Race(
      Map<String, String> parameters,
      List<String> commits,
      int rounds,
      List<Change> legs,
      List<Caveat> caveats) {
    static Race of(RaceResult race) {
      return new Race(
          race.result().header().parameters(),
          race.commits(),
          race.rounds(),
          race.legs().stream().map(Change::of).toList(),
          race.result().caveats());
    }
  }

  record Change(Leg.State state, @Nullable AgainstBaseline comparison) {
    static Change of(Leg leg) {
      return new Change(
          leg.state(), leg.comparison() == null ? null : AgainstBaseline.of(leg.comparison()));
    }
  }
}
