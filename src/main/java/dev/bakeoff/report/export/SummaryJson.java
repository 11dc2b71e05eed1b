package dev.bakeoff.report.export;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Absence;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Order;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.GateSentences;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.ContenderResult;
import dev.bakeoff.stats.Disturbance;
import dev.bakeoff.stats.Effect;
import dev.bakeoff.stats.EmptyReplies;
import dev.bakeoff.stats.Explanation;
import dev.bakeoff.stats.Histograms;
import dev.bakeoff.stats.Interval;
import dev.bakeoff.stats.Machines;
import dev.bakeoff.stats.Overview;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.stats.RequestResult;
import dev.bakeoff.stats.SinceEarlier;
import dev.bakeoff.stats.Summary;
import dev.bakeoff.stats.Tradeoff;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.text.Words;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The summary that scripts read; docs/file-formats.md describes it. The components of these records
 * are its fields, so none may be renamed. A field that does not apply is null, never absent.
 */
record SummaryJson(
    int format,
    String primary,
    @Nullable Gate gate,
    List<Case> cases,
    @Nullable Suite overview,
    @Nullable Against against,
    @Nullable BisectionJson bisection) {
  private static final int FORMAT = 1;

  static String of(Analysis analysis, Display display) {
    return Json.pretty(
        new SummaryJson(
            FORMAT,
            analysis.run().study().primary(),
            analysis.gate() == null
                ? null
                : Gate.of(analysis.gate(), analysis.run().study().primary()),
            analysis.cases().stream()
                .map(result -> Case.of(result, analysis.run().study(), display))
                .toList(),
            analysis.cases().size() > 1 ? Suite.of(Overview.of(analysis)) : null,
            analysis.against() == null ? null : Against.of(analysis.against()),
            analysis.bisection() == null
                ? null
                : BisectionJson.of(analysis, analysis.bisection())));
  }

  record Gate(double limit, RegressionGate.Decision outcome, String reason, List<Limit> limits) {
    static Gate of(RegressionGate gate, String primary) {
      return new Gate(
          gate.limit(),
          gate.decision(),
          GateSentences.of(gate).reason(),
          gate.limits().stream().map(each -> Limit.of(gate.only(each), primary)).toList());
    }
  }

  record Limit(
      String metric,
      @Nullable String request,
      double limit,
      RegressionGate.Decision outcome,
      String reason) {
    static Limit of(RegressionGate alone, String primary) {
      var limit = alone.limits().get(0);
      return new Limit(
          Objects.requireNonNullElse(limit.metric(), primary),
          limit.request(),
          limit.share(),
          alone.decision(),
          GateSentences.of(alone).reason());
    }
  }

  record Suite(Map<String, Long> counts, List<Mean> geometricMeans, List<Line> lines) {
    static Suite of(Overview overview) {
      Map<String, Long> counts = new LinkedHashMap<>();
      Map<Overview.Mark, Long> found = overview.counts();
      Stream.of(Overview.Mark.values())
          .forEach(mark -> counts.put(Words.of(mark), found.getOrDefault(mark, 0L)));
      return new Suite(
          counts,
          overview.means().stream()
              .map(mean -> new Mean(mean.cases(), AgainstBaseline.of(mean.ratio())))
              .toList(),
          overview.lines().stream().map(Line::of).toList());
    }
  }

  record OnMachine(int shard, int rounds, AgainstBaseline comparison) {}

  record OfValue(
      String parameter,
      String value,
      int combinations,
      int compared,
      boolean reverses,
      @Nullable AgainstBaseline comparison) {
    static Stream<OfValue> in(Effect effect) {
      return effect.values().stream()
          .map(
              each ->
                  new OfValue(
                      effect.parameter(),
                      each.value(),
                      each.combinations(),
                      each.compared(),
                      each.reverses(),
                      each.comparison() == null ? null : AgainstBaseline.of(each.comparison())));
    }
  }

  record Mean(int cases, AgainstBaseline comparison) {}

  record Line(
      Map<String, String> parameters, Overview.Mark mark, @Nullable AgainstBaseline comparison) {
    static Line of(Overview.Line line) {
      return new Line(
          line.result().header().parameters(),
          line.mark(),
          line.worst() == null ? null : AgainstBaseline.of(line.worst()));
    }
  }

  record Against(String id, Instant started, List<Move> changes) {
    static Against of(SinceEarlier since) {
      Provenance earlier = since.earlier().provenance();
      return new Against(
          earlier.id(), earlier.started(), since.moves().stream().map(Move::of).toList());
    }
  }

  record Move(
      Map<String, String> parameters,
      String contender,
      @Nullable String baseline,
      double before,
      double now,
      AgainstBaseline comparison) {
    static Move of(SinceEarlier.Move move) {
      return new Move(
          move.result().header().parameters(),
          move.contender(),
          move.baseline(),
          move.before(),
          move.now(),
          AgainstBaseline.of(move.change()));
    }
  }

  record Case(
      Map<String, String> parameters,
      String primary,
      Order order,
      int rounds,
      @Nullable String winner,
      List<String> inTheRunning,
      List<Contender> contenders,
      List<AgainstBaseline> comparisons,
      List<Caveat> caveats,
      boolean extended,
      @Nullable List<String> unbeaten,
      @Nullable List<OfValue> effects,
      @Nullable List<OnMachine> machines,
      LeftOut disturbance,
      boolean identical,
      List<ExplanationJson> explanations) {
    static Case of(CaseResult result, StudyHeader study, Display display) {
      List<RequestResult> requests = RequestResult.of(result, study);
      return new Case(
          result.header().parameters(),
          result.primary().name(),
          result.record().order(),
          result.contenders().rounds(),
          result.winner(),
          result.inTheRunning().stream().map(ContenderResult::name).toList(),
          result.contenders().all().stream()
              .map(contender -> Contender.of(contender, result, requests))
              .toList(),
          result.comparisons().stream().map(AgainstBaseline::of).toList(),
          result.caveats(),
          result.record().extended(),
          Tradeoff.of(result, display.tradeoff()).map(Tradeoff::unbeaten).orElse(null),
          Contender.nullIfEmpty(Effect.of(result).stream().flatMap(OfValue::in).toList()),
          Contender.nullIfEmpty(
              Machines.ratios(result).stream()
                  .map(
                      each ->
                          new OnMachine(
                              each.shard(), each.rounds(), AgainstBaseline.of(each.comparison())))
                  .toList()),
          LeftOut.of(Disturbance.of(result.header(), result.record().trials())),
          result.header().identical(),
          Explanation.of(result).stream().map(ExplanationJson::of).toList());
    }
  }

  record LeftOut(double queueingShare, double secondsWaited, int busyRounds, int roundsLeftOut) {
    static LeftOut of(Disturbance found) {
      int rounds = found.crowdedRounds();
      return new LeftOut(
          found.queueingShare(),
          found.secondsWaited(),
          rounds,
          found.leavesRoundsOut() ? rounds : 0);
    }
  }

  record Contender(
      String name,
      Status status,
      @Nullable String reason,
      @Nullable Absence absence,
      int trials,
      @Nullable Integer droppedAfter,
      Map<String, Figures> metrics,
      @Nullable List<Request> requests,
      @Nullable List<Rate> rates) {

    static Contender of(
        ContenderResult contender, CaseResult result, List<RequestResult> requests) {
      Map<String, Figures> figures = new LinkedHashMap<>();
      for (Metric metric : result.metrics()) {
        contender
            .summary(metric)
            .ifPresent(
                summary -> figures.put(metric.name(), Figures.of(contender, metric, summary)));
      }
      List<RequestFigures> steps = RequestFigures.pooled(contender.trials());
      return new Contender(
          contender.name(),
          contender.status(),
          contender.reason(),
          contender.absence().orElse(null),
          contender.trials().size(),
          result.contenders().droppedAfter(contender).orElse(null),
          figures,
          nullIfEmpty(
              IntStream.range(0, steps.size())
                  .mapToObj(
                      step ->
                          Request.of(
                              steps.get(step),
                              EmptyReplies.share(contender, step),
                              contender.name(),
                              requests))
                  .toList()),
          nullIfEmpty(contender.trials().stream().flatMap(Rate::in).toList()));
    }

    private static <T> @Nullable List<T> nullIfEmpty(List<T> list) {
      return list.isEmpty() ? null : list;
    }
  }

  record Request(
      String name,
      long count,
      long errors,
      @Nullable Double emptyRate,
      double latencyMean,
      double latencyP50,
      double latencyP99,
      List<AgainstBaseline> comparisons) {
    static Request of(
        RequestFigures own, double empty, String contender, List<RequestResult> requests) {
      return new Request(
          own.name(),
          own.count(),
          own.errors(),
          Double.isNaN(empty) ? null : empty,
          own.mean(),
          own.percentile(50),
          own.percentile(99),
          RequestResult.named(requests, own.name()).stream()
              .flatMap(request -> request.comparisons(contender).stream())
              .map(AgainstBaseline::of)
              .toList());
    }
  }

  record Rate(
      int round,
      double rate,
      double latencyP50,
      double latencyP99,
      double errorRate,
      boolean held) {
    static Stream<Rate> in(Trial trial) {
      return trial.outcome().all(Fact.RATE_TRIES).stream()
          .map(
              each ->
                  new Rate(
                      trial.round(),
                      each.rate(),
                      each.median(),
                      each.p99(),
                      each.errorRate(),
                      each.held()));
    }
  }

  record Figures(
      String unit,
      Metric.Better better,
      double mean,
      @Nullable Double low,
      @Nullable Double high,
      double median,
      @Nullable Double stddev,
      double min,
      double max,
      @Nullable Double pooled) {

    static Figures of(ContenderResult contender, Metric metric, Summary summary) {
      Interval interval = summary.interval();
      return new Figures(
          metric.unit(),
          metric.better(),
          summary.mean(),
          interval == null ? null : interval.low(),
          interval == null ? null : interval.high(),
          summary.median(),
          summary.stddev(),
          summary.min(),
          summary.max(),
          Histograms.overAllRequests(contender, metric).orElse(null));
    }
  }

  record AgainstBaseline(
      String metric,
      String baseline,
      String contender,
      Comparison.Scale scale,
      @Nullable Double ratio,
      @Nullable Double difference,
      @Nullable Double low,
      @Nullable Double high,
      double level,
      Verdict verdict,
      @Nullable Long roundsNeeded) {

    static AgainstBaseline of(Comparison comparison) {
      Interval interval = comparison.interval();
      return new AgainstBaseline(
          comparison.metric().name(),
          comparison.baseline(),
          comparison.contender(),
          comparison.scale(),
          comparison.isRatio() ? comparison.estimate() : null,
          comparison.isRatio() ? null : comparison.estimate(),
          interval == null ? null : interval.low(),
          interval == null ? null : interval.high(),
          comparison.level(),
          comparison.verdict(),
          comparison.roundsNeeded());
    }
  }
}
