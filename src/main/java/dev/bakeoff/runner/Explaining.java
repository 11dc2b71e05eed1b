package dev.bakeoff.runner;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Engine;
import dev.bakeoff.engine.ProfiledRounds;
import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Trial;
import dev.bakeoff.plan.ExplainOptions;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.profile.ProjectFiles;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import dev.bakeoff.stats.Comparison;
import dev.bakeoff.stats.Explanation;
import dev.bakeoff.stats.RegressionGate;
import dev.bakeoff.stats.Verdict;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code --explain}: chooses the cases and the contenders to sample, and shares out the time. */
final class Explaining {
  private static final double USUAL_SECONDS = 30;

  /** A suite's trials may each need a link, and Go samples slowly. */
  private static final double SUITE_SECONDS = 90;

  /** Slow trials get time for this many rounds, since fewer give no useful interval. */
  private static final int ROUNDS_OF_SLOW_TRIALS = 8;

  /** The verdict may use all of a time limit, so explaining may add this share of it. */
  private static final double SHARE_OF_LIMIT = 0.5;

  private static final int MOST_RIVALS = 3;

  private final Options options;
  private final String metric;
  private final Engine engine;
  private final BiConsumer<Integer, Profiles> recorder;
  private final BiFunction<ContenderHeader, ContenderHeader, ProjectFiles> files;
  private int lastRound;

  /** A contender's time against its baseline's, in the case with this index. */
  private record Difference(int caseIndex, int contender, Comparison ratio, boolean trips) {
    static final Comparator<Difference> GREATEST_FIRST =
        Comparator.comparing((Difference each) -> !each.trips)
            .thenComparing(each -> !each.isClear())
            .thenComparing(each -> -Math.abs(each.ratio.worsening()));

    boolean isClear() {
      return trips || ratio.verdict() == Verdict.WORSE || ratio.verdict() == Verdict.BETTER;
    }
  }

  /** {@code files} gives the project's files for a baseline and a contender. */
  Explaining(
      StudySpec study,
      Engine engine,
      BiConsumer<Integer, Profiles> recorder,
      BiFunction<ContenderHeader, ContenderHeader, ProjectFiles> files) {
    this.options = study.options();
    this.metric = study.kind().explainedMetric();
    this.engine = engine;
    this.recorder = recorder;
    this.files = files;
  }

  static boolean isAskedFor(Options options) {
    return ExplainOptions.always(options) || options.get(ExplainOptions.IF_TRIPPED);
  }

  /** What it adds to a study's time, for a dry run. */
  static String describe(Options options) {
    return "Then explaining"
        + (ExplainOptions.always(options) ? "" : ", if the gate trips")
        + ": up to "
        + Words.count(options.get(ExplainOptions.CASES), "case")
        + ", for about "
        + options
            .find(ExplainOptions.TIME)
            .map(time -> Amounts.roughly(Quantities.seconds(time)) + " each.")
            .orElse((int) USUAL_SECONDS + " s each, or " + (int) SUITE_SECONDS + " s in a suite.");
  }

  void run(List<CaseRun> cases, Run measured) {
    Analysis analysis = Analysis.of(measured);
    lastRound =
        analysis.run().cases().stream()
            .flatMap(record -> record.trials().stream())
            .mapToInt(Trial::round)
            .max()
            .orElse(0);
    List<List<Difference>> chosen = choose(analysis);
    if (chosen.isEmpty() && ExplainOptions.always(options)) {
      engine
          .progress()
          .notice(
              "There is nothing to explain: no case has two contenders that were measured, and have"
                  + " a "
                  + metric
                  + ".");
    }
    TimeLimit study = engine.timeLimit();
    TimeLimit all =
        new TimeLimit(
            Math.max(study.left(), SHARE_OF_LIMIT * StudyOptions.timeLimit(options)),
            System::nanoTime);
    for (int i = 0; i < chosen.size() && !engine.interruption().wasRequested(); i++) {
      int index = chosen.get(i).get(0).caseIndex;
      recorder.accept(
          index,
          explain(cases.get(index), analysis, chosen.get(i), all.left() / (chosen.size() - i)));
    }
  }

  /**
   * The differences to explain, by case. Where some are clear, the others are not worth the time.
   */
  private List<List<Difference>> choose(Analysis analysis) {
    List<Difference> all = new ArrayList<>();
    for (int i = 0; i < analysis.cases().size(); i++) {
      CaseResult result = analysis.cases().get(i);
      for (Map.Entry<Integer, Comparison> each :
          Explanation.explainable(result, metric).entrySet()) {
        all.add(
            new Difference(
                i, each.getKey(), each.getValue(), trips(analysis, result, each.getValue())));
      }
    }
    all.removeIf(each -> !each.trips && !ExplainOptions.always(options));
    all.sort(Difference.GREATEST_FIRST);
    boolean onlyClear =
        !options.has(ExplainOptions.CASES) && all.stream().anyMatch(Difference::isClear);
    return all.stream()
        .collect(
            Collectors.groupingBy(Difference::caseIndex, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .filter(inCase -> !onlyClear || inCase.get(0).isClear())
        .limit(options.get(ExplainOptions.CASES))
        .map(inCase -> inCase.stream().limit(MOST_RIVALS).toList())
        .toList();
  }

  /** Shards of rounds may trip the gate together, so for one of those, doubt is enough. */
  private static boolean trips(Analysis analysis, CaseResult result, Comparison ratio) {
    RegressionGate gate = analysis.gate();
    boolean isPart = analysis.run().study().roundShard().isPresent();
    return gate != null
        && gate.findings().stream()
            .anyMatch(
                finding ->
                    (finding.ruling().trips()
                            || (isPart && finding.ruling() == RegressionGate.Ruling.NOT_RULED_OUT))
                        && finding.header().parameters().equals(result.header().parameters())
                        && finding.contender().name().equals(ratio.contender()));
  }

  private Profiles explain(
      CaseRun caseRun, Analysis analysis, List<Difference> differences, double secondsLeft) {
    Difference first = differences.get(0);
    CaseResult result = analysis.cases().get(first.caseIndex);
    int baseline = result.header().names().indexOf(first.ratio.baseline());
    if (first.ratio.interval() == null) {
      return new Profiles(
          metric,
          List.of(),
          Map.of(baseline, "The difference itself has no interval. Run at least 3 rounds."));
    }
    List<Integer> ids =
        Stream.concat(Stream.of(baseline), differences.stream().map(Difference::contender))
            .toList();
    List<ContenderHeader> headers = caseRun.header().contenders();
    Map<Integer, ProjectFiles> projects = new HashMap<>();
    ids.forEach(id -> projects.put(id, files.apply(headers.get(baseline), headers.get(id))));
    ProfiledRounds rounds =
        new ProfiledRounds(
            engine,
            caseRun,
            result,
            metric,
            (id, profile) -> requireNonNull(projects.get(id)).place(profile));
    double usual =
        Math.max(
            analysis.isSuite() ? SUITE_SECONDS : USUAL_SECONDS,
            ROUNDS_OF_SLOW_TRIALS * secondsPerRound(result, ids));
    double seconds =
        options
            .find(ExplainOptions.TIME)
            .map(Quantities::seconds)
            .orElse(Math.min(usual, secondsLeft));
    Profiles profiles =
        rounds.run(
            ids,
            new TimeLimit(seconds, System::nanoTime),
            lastRound,
            analysis.run().provenance().seed());
    lastRound += rounds.count();
    return profiles;
  }

  private static double secondsPerRound(CaseResult result, List<Integer> ids) {
    return ids.stream()
        .map(id -> result.contenders().all().get(id).trials())
        .mapToDouble(trials -> trials.stream().mapToDouble(Trial::elapsed).min().orElse(0))
        .sum();
  }
}
