package dev.bakeoff.testing;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Engine;
import dev.bakeoff.engine.Progress;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.engine.TimeLimit;
import dev.bakeoff.journal.Recorder;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Runs the real engine on scripted contenders, with a clock that only their trials move. */
public final class Scripted implements Recorder {
  private final List<Trial> trials = new ArrayList<>();
  private Ending ending;
  private long now;
  private DoubleFunction<Map<Metric, Double>> figures =
      seconds -> Map.of(Metric.WALL_TIME, seconds);

  /** Each script gives a trial's wall time from its round; NaN fails it. */
  public static Run run(
      StoppingRule rule, long seed, boolean interleaved, List<IntToDoubleFunction> scripts) {
    return run(List.of(rule), seed, interleaved, scripts);
  }

  /** Each rule after the first extends the run, unless it has a winner by then. */
  public static Run run(
      List<StoppingRule> rules, long seed, boolean interleaved, List<IntToDoubleFunction> scripts) {
    Run run = unstarted(1, scripts.size(), interleaved, rules.get(0).margin(), seed);
    run = resume(run, rules.get(0), false, scripts);
    for (StoppingRule rule : rules.subList(1, rules.size())) {
      if (Analysis.of(run).cases().get(0).winner() == null) {
        run = resume(run, rule, true, scripts);
      }
    }
    return run;
  }

  /** A study with a case for each list of scripts. The rule knows how many cases there are. */
  public static Run suite(StoppingRule rule, long seed, List<List<IntToDoubleFunction>> cases) {
    List<Run> runs = new ArrayList<>();
    for (List<IntToDoubleFunction> scripts : cases) {
      long own = seed * cases.size() + runs.size();
      Run run = unstarted(cases.size(), scripts.size(), true, rule.margin(), own);
      runs.add(resume(run, rule, false, scripts));
    }
    List<CaseRecord> records = runs.stream().map(run -> run.cases().get(0)).toList();
    return new Run(runs.get(0).study().with(rule.gate()), runs.get(0).provenance(), records);
  }

  /** One of a study's cases, which are all alike. */
  private static Run unstarted(
      int cases, int contenders, boolean interleaved, double margin, long seed) {
    CaseHeader header =
        new CaseHeader(
            Map.of(),
            IntStream.range(0, contenders)
                .mapToObj(i -> new ContenderHeader("" + (char) ('a' + i), "", Map.of()))
                .toList(),
            interleaved,
            List.of());
    StudyHeader study =
        new StudyHeader("run", null, "wall_time", margin, 0, Collections.nCopies(cases, header));
    Provenance origin =
        new Provenance(
            "id", Instant.EPOCH, seed, List.of(), Map.of(), Map.of(), Map.of(), Map.of(), Map.of());
    return new Run(study, origin, List.of(new CaseRecord(header, List.of(), null)));
  }

  /** Goes on with a run of one case, as {@code --resume} does. */
  public static Run resume(
      Run run, StoppingRule rule, boolean extending, List<IntToDoubleFunction> scripts) {
    return resume(run, rule, extending, scripts, new Scripted());
  }

  /** Every trial is a stream whose end and first event are the next two of these times. */
  public static Run streams(StoppingRule rule, long seed, int contenders, DoubleSupplier times) {
    Scripted script = new Scripted();
    script.figures = end -> Map.of(Metric.WALL_TIME, end, Streams.FIRST_EVENT, times.getAsDouble());
    Run run = unstarted(1, contenders, true, rule.margin(), seed);
    IntToDoubleFunction end = round -> times.getAsDouble();
    return resume(run, rule, false, Collections.nCopies(contenders, end), script);
  }

  private static Run resume(
      Run run,
      StoppingRule rule,
      boolean extending,
      List<IntToDoubleFunction> scripts,
      Scripted script) {
    CaseRecord earlier = run.cases().get(0);
    script.trials.addAll(earlier.trials());
    script.ending = earlier.ending();
    List<CaseRun> cases =
        List.of(
            new CaseRun(earlier.header(), scripts.stream().map(script::contender).toList(), null));
    Engine engine =
        new Engine(
            rule,
            script,
            new Progress() {},
            new Interruption(),
            () -> script.now,
            new TimeLimit(Double.POSITIVE_INFINITY, () -> script.now),
            () -> List::of);
    if (extending) {
      engine.extend(cases, run);
    } else {
      engine.run(cases, run);
    }
    return new Run(
        run.study(),
        run.provenance(),
        List.of(new CaseRecord(earlier.header(), List.copyOf(script.trials), script.ending)));
  }

  public static CaseResult compare(StoppingRule rule, IntToDoubleFunction... scripts) {
    return Analysis.of(run(rule, 1, true, List.of(scripts))).cases().get(0);
  }

  public static StoppingRule exactly(int rounds) {
    return new StoppingRule(rounds, rounds, 33, 10, 0.02);
  }

  public static IntToDoubleFunction times(double... values) {
    return round -> round <= values.length ? values[round - 1] : Double.NaN;
  }

  private Contender contender(IntToDoubleFunction script) {
    return (round, turns) -> {
      double seconds = script.applyAsDouble(round);
      now += (long) (seconds * 1e9);
      return Double.isNaN(seconds)
          ? Outcome.failed("scripted")
          : Outcome.measured(figures.apply(seconds));
    };
  }

  @Override
  public void record(int caseIndex, Trial trial) {
    trials.add(trial);
  }

  @Override
  public void record(int caseIndex, Ending end) {
    ending = end;
  }
}
