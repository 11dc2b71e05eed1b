package dev.bakeoff.testing;

import dev.bakeoff.model.Absence;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.text.Words;
import dev.bakeoff.worker.CallMetrics;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Builds a finished run of a suite from scripted outcomes, without a harness or a clock. */
public final class Suites {
  private final List<ContenderHeader> contenders;
  private final List<CaseRecord> cases = new ArrayList<>();
  private List<Caveat> caveats = List.of();

  public Suites(String... names) {
    contenders = Stream.of(names).map(name -> new ContenderHeader(name, "go", Map.of())).toList();
  }

  /** A contender's outcome in each round. */
  public interface Script extends IntFunction<Outcome> {
    default Script with(Metric metric, double value) {
      return round -> apply(round).withValues(Map.of(metric, value));
    }
  }

  public static Outcome taking(double seconds) {
    return Outcome.measured(Map.of(CallMetrics.CALL_TIME, seconds));
  }

  public static Script steady(double seconds) {
    return round -> taking(seconds);
  }

  public static Script absent(Absence absence) {
    return round ->
        Outcome.measured(Map.of())
            .rejected(Status.UNSUPPORTED, "the benchmark is " + Words.of(absence))
            .with(Fact.ABSENCE, absence);
  }

  public static Script failing(String reason) {
    return round -> Outcome.failed(reason);
  }

  /** The benchmarks that are measured from here on have these. */
  public Suites caveats(Caveat... given) {
    caveats = List.of(given);
    return this;
  }

  public Suites identical(String name) {
    cases.add(new CaseRecord(header(name, List.of()).asIdentical(), List.of(), null));
    return this;
  }

  /** It ends with the first round in which a contender is not OK. */
  public Suites benchmark(String name, int rounds, Script... scripts) {
    List<Trial> trials = new ArrayList<>();
    boolean ok = true;
    for (int round = 1; ok && round <= rounds; round++) {
      for (int id = 0; id < scripts.length; id++) {
        Outcome outcome = scripts[id].apply(round);
        trials.add(new Trial(round, id, 1, outcome));
        ok &= outcome.ok();
      }
    }
    cases.add(
        new CaseRecord(header(name, caveats), trials, new Ending(Ending.Reason.RUNS, List.of())));
    return this;
  }

  private CaseHeader header(String name, List<Caveat> own) {
    return new CaseHeader(Map.of("benchmark", name), contenders, true, own);
  }

  /** A run that began this many seconds after the epoch. */
  public Run run(int started) {
    List<CaseHeader> headers = cases.stream().map(CaseRecord::header).toList();
    return new Run(
        new StudyHeader(StudyHeader.SUITE, null, "call_time", 0.05, 0, headers),
        new Provenance(
            "run" + started,
            Instant.ofEpochSecond(started),
            7,
            List.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of(),
            Map.of()),
        List.copyOf(cases));
  }

  public Analysis analysis() {
    return Analysis.of(run(0));
  }
}
