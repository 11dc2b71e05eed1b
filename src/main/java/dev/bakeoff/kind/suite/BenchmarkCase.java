package dev.bakeoff.kind.suite;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.harness.Attempt;
import dev.bakeoff.harness.Benchmark;
import dev.bakeoff.harness.Harness;
import dev.bakeoff.model.Absence;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.process.RunQueue;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.worker.CallMetrics;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One benchmark as a case, with a trial of it in each contender's suite. */
final class BenchmarkCase {
  private static final String PARAMETER = "benchmark";

  private final StagedCase staged;
  private final String name;
  private final Rounds rounds;
  private final List<Harness> harnesses;
  private final List<Benchmark> benchmarks = new ArrayList<>();

  /** By contender, the outcome of all its further trials, once one has shown that it cannot run. */
  private final Map<Integer, Outcome> problems = new HashMap<>();

  /** Whether only one contender's setup is in place at a time, and so only its build. */
  private final boolean setupsTakeTurns;

  private @Nullable TrialShape shape;

  BenchmarkCase(StagedCase staged, SuiteBuilds builds, String name, Rounds rounds) {
    this.staged = staged;
    this.name = name;
    this.rounds = rounds;
    harnesses = builds.all().stream().map(SuiteBuilds.Build::harness).toList();
    setupsTakeTurns = staged.setupsUndoEachOther().isPresent();
    for (int i = 0; i < harnesses.size(); i++) {
      Benchmark benchmark = builds.find(i, name);
      benchmarks.add(benchmark);
      if (benchmark.problem() != null) {
        problems.put(i, benchmark.problem());
      }
    }
  }

  /** The same program can still differ by how it is run, or by a link that is yet to come. */
  private boolean isIdentical() {
    if (harnesses.size() < 2 || !problems.isEmpty() || staged.hasRelink() || !hasOneSetting()) {
      return false;
    }
    // A digest takes a build of its own, and a race is between commits that are known to differ.
    if (staged.followed().isPresent()) {
      return false;
    }
    Optional<String> first = harnesses.get(0).digest(benchmarks.get(0));
    return first.isPresent()
        && IntStream.range(1, harnesses.size())
            .allMatch(i -> harnesses.get(i).digest(benchmarks.get(i)).equals(first));
  }

  /** Whether the contenders differ in nothing but their commits and what goes into the build. */
  private boolean hasOneSetting() {
    Set<List<Object>> settings = new HashSet<>();
    for (ContenderHeader contender : staged.header().contenders()) {
      Map<String, String> own = new HashMap<>(contender.settings());
      own.keySet().removeAll(List.of(ContenderHeader.COMMIT, SuiteOptions.BUILD_FLAGS.name()));
      settings.add(List.of(contender.subject(), own));
    }
    return settings.size() == 1;
  }

  private CaseHeader withWhatBuildsShow(CaseHeader header) {
    if (isIdentical()) {
      return header.asIdentical();
    }
    boolean oneLayout =
        working().size() > 1
            && !staged.hasRelink()
            && harnesses.stream().anyMatch(each -> each.layouts() == Harness.Layouts.ONE);
    return oneLayout
        ? header.with(
            CaveatCode.ONE_LAYOUT.general(
                "Each build has one layout, and where code lands can alone move a benchmark by"
                    + " several percent. So the verdicts are about these two builds. To judge the"
                    + " change itself, link afresh in each round with --relink CMD."))
        : header;
  }

  /** A parameter of the study's may have the usual name, and the two must not merge cases. */
  static String parameterOf(StagedCase staged) {
    return staged.spec().parameters().containsKey(PARAMETER) ? "@" + PARAMETER : PARAMETER;
  }

  CaseRun toRun() {
    CaseHeader usual = staged.header();
    Map<String, String> parameters = new LinkedHashMap<>(usual.parameters());
    parameters.put(parameterOf(staged), name);
    CaseHeader header =
        withWhatBuildsShow(new CaseHeader(parameters, usual.contenders(), true, usual.caveats()));
    List<Contender> contenders =
        IntStream.range(0, harnesses.size())
            .<Contender>mapToObj(i -> (round, turns) -> withAbsence(measure(i, round, turns)))
            .toList();
    return new CaseRun(header, contenders, null)
        .with(staged.slicing(this::obstacleToSlices, true))
        .inGroup();
  }

  private Optional<String> obstacleToSlices(SlicePolicy.Pilots pilots) {
    if (setupsTakeTurns || harnesses.get(0).style() == Harness.Style.SERVED) {
      return staged.setupsUndoEachOther();
    }
    if (sharpestWay() != Attempt.Way.BY_CPU_CLOCK) {
      return Optional.of("the harness's clock would run on in a rival's turn");
    }
    if (working().size() < 2) {
      return Optional.of("there is no rival to take turns with");
    }
    List<Outcome> together = pilots.together();
    return shape == null ? Optional.of("it cannot run") : shape.obstacleIn(together);
  }

  /** What a contender has, but does not support, its harness has skipped. */
  private static Outcome withAbsence(Outcome outcome) {
    if (outcome.status() != Status.UNSUPPORTED || outcome.get(Fact.ABSENCE).isPresent()) {
      return outcome;
    }
    String reason = String.valueOf(outcome.reason());
    return outcome
        .rejected(Status.UNSUPPORTED, reason.contains("skipped") ? reason : "skipped: " + reason)
        .with(Fact.ABSENCE, Absence.SKIPPED);
  }

  private List<Integer> working() {
    return IntStream.range(0, harnesses.size())
        .filter(contender -> !problems.containsKey(contender))
        .boxed()
        .toList();
  }

  private Outcome measure(int contender, int round, Turns turns) {
    rounds.enter(harnesses, round);
    if (!setupsTakeTurns && !turns.isProfiled()) {
      // No link then comes between the trials that are compared.
      working().forEach(each -> putInPlace(each, round));
    }
    if (shape == null) {
      // What suited the ends of a bisection serves for the commits between them.
      shape =
          rounds.shapes.computeIfAbsent(
              staged.spec().parameters() + name,
              unused ->
                  rounds
                      .context()
                      .during(
                          "making long runs",
                          () -> rounds.context().building(() -> calibrate(round))));
    }
    return turns.isProfiled()
        ? profile(contender, shape.forProfile(), round)
        : run(contender, shape, round, turns).outcome();
  }

  /** A sampler starts with its process, so none may be left from a pilot or serve another trial. */
  private Outcome profile(int contender, TrialShape how, int round) {
    rounds.endProcesses();
    Attempt attempt = new Attempt(how.length(), how.way(), round, round, Turns.PROFILED);
    Outcome outcome =
        Optional.ofNullable(problems.get(contender))
            .or(() -> enter(contender, round, harnesses.get(contender)::layOutProfiled))
            .orElseGet(() -> harnesses.get(contender).run(benchmarks.get(contender), attempt));
    rounds.endProcesses();
    return outcome;
  }

  private TrialShape calibrate(int round) {
    Optional<Double> chosen =
        staged.spec().baseline().options().find(SuiteOptions.DURATION).map(Quantities::seconds);
    List<Calibration.Pilot> pilots =
        working().stream()
            .<Calibration.Pilot>map(contender -> tried -> pilot(contender, tried, round))
            .toList();
    return new Calibration(
            pilots,
            sharpestWay(),
            chosen.orElseGet(harnesses.get(0)::trialSeconds),
            longRunSeconds(),
            RunQueue.isCrowded())
        .find(chosen.isEmpty());
  }

  private Attempt.Way sharpestWay() {
    if (harnesses.get(0).style() != Harness.Style.PINNED
        || !rounds.context().launcher().canSlice()) {
      return Attempt.Way.FREE;
    }
    return harnesses.stream().allMatch(Harness::hasCpuClock)
        ? Attempt.Way.BY_CPU_CLOCK
        : Attempt.Way.PINNED;
  }

  private double longRunSeconds() {
    double usual = rounds.longRunSeconds();
    return working().stream()
        .mapToDouble(each -> harnesses.get(each).longRunSeconds(benchmarks.get(each), usual))
        .max()
        .orElse(usual);
  }

  /** A failure counts wherever it shows, unless it may come from having only one CPU. */
  private Repeats.Result pilot(int contender, TrialShape tried, int round) {
    Repeats.Result result = run(contender, tried, round, Turns.WHOLE);
    if (!result.outcome().ok() && !tried.pinned()) {
      problems.put(contender, result.outcome());
    }
    return result;
  }

  private Repeats.Result run(int contender, TrialShape how, int round, Turns turns) {
    if (!problems.containsKey(contender)) {
      putInPlace(contender, round);
    }
    Outcome problem = problems.get(contender);
    if (problem != null) {
      return new Repeats.Result(problem, OptionalDouble.empty());
    }
    Repeats.Result result =
        rounds
            .repeats()
            .run(
                how,
                cpu -> {
                  Attempt attempt = new Attempt(how.length(), how.way(), cpu, round, turns);
                  Outcome outcome =
                      harnesses.get(contender).run(benchmarks.get(contender), attempt);
                  return new Repeats.Result(
                      attempt.isByCpuClock() ? asUnqueued(outcome) : outcome,
                      attempt.cpuShare(),
                      attempt.computedAlone());
                });
    if (setupsTakeTurns) {
      rounds.endProcesses();
    }
    return result;
  }

  /** The CPU's clock has left the queueing out already. */
  private static Outcome asUnqueued(Outcome outcome) {
    Double seconds = outcome.values().get(CallMetrics.CALL_TIME);
    return seconds == null ? outcome : outcome.ifUnqueued(Map.of(CallMetrics.CALL_TIME, seconds));
  }

  private void putInPlace(int contender, int round) {
    enter(contender, round, harnesses.get(contender)::layOut)
        .ifPresent(failure -> problems.put(contender, failure));
  }

  /** Enters the contender's setup, and gives its program the round's layout. Either may fail. */
  private Optional<Outcome> enter(
      int contender, int round, BiFunction<Benchmark, Integer, Optional<String>> link) {
    int layout = rounds.context().layoutOf(round);
    return staged
        .enterBuild(contender, round)
        .or(() -> rounds.context().building(() -> link.apply(benchmarks.get(contender), layout)))
        .map(Outcome::failed);
  }
}
