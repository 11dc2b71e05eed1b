package dev.bakeoff.testing;

import dev.bakeoff.journal.Journal;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Shard;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.CaseResult;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds a finished run of one case from given figures, without the engine or a clock. */
public final class Runs {
  private final Metric primary;
  private final List<ContenderHeader> contenders = new ArrayList<>();
  private final List<Trial> trials = new ArrayList<>();
  private final List<Caveat> caveats = new ArrayList<>();
  private Map<String, String> parameters = Map.of();
  private Map<Metric, Double> others = Map.of();
  private String kind = "run";
  private String id = "id";
  private Instant started = Instant.EPOCH;
  private boolean slicesWouldApply;
  private boolean interleaved = true;

  private Runs(Metric primary) {
    this.primary = primary;
  }

  public static Runs of(Metric primary) {
    return new Runs(primary);
  }

  public static Runs ofCommands() {
    return of(Metric.WALL_TIME);
  }

  public Runs kind(String name) {
    kind = name;
    return this;
  }

  public Runs id(String name, Instant start) {
    id = name;
    started = start;
    return this;
  }

  public Runs parameter(String name, String value) {
    parameters = Map.of(name, value);
    return this;
  }

  /** Every trial that is added from here on has this value too. */
  public Runs also(Metric metric, double value) {
    others = new LinkedHashMap<>(others);
    others.put(metric, value);
    return this;
  }

  public Runs suitedToSlices() {
    slicesWouldApply = true;
    return this;
  }

  public Runs caveat(Caveat caveat) {
    caveats.add(caveat);
    return this;
  }

  /** A contender with one value of the primary metric for each round; NaN stands for none. */
  public Runs contender(String name, double... values) {
    contenders.add(new ContenderHeader(name, name, parameters));
    for (int i = 0; i < values.length; i++) {
      Map<Metric, Double> own = Double.isNaN(values[i]) ? Map.of() : Map.of(primary, values[i]);
      Outcome outcome = Outcome.measured(own).withValues(others);
      trials.add(new Trial(i + 1, contenders.size() - 1, 1, outcome));
    }
    return this;
  }

  public Runs rejected(String name, Status status, String reason) {
    contenders.add(new ContenderHeader(name, name, parameters));
    Outcome quick = Outcome.measured(Map.of(primary, 0.001));
    trials.add(new Trial(1, contenders.size() - 1, 1, quick.rejected(status, reason)));
    return this;
  }

  /** A contender of a grid, whose settings are written as in {@code a=1 b=x}. */
  public Runs combination(String settings, double... values) {
    return contender(settings, values).setBy(settings);
  }

  public Runs rejectedCombination(String settings, Status status) {
    return rejected(settings, status, "it broke").setBy(settings);
  }

  private Runs setBy(String settings) {
    Map<String, String> own = new LinkedHashMap<>(parameters);
    for (String setting : settings.split(" ", -1)) {
      own.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    contenders.set(contenders.size() - 1, new ContenderHeader(settings, settings, own));
    return this;
  }

  public Runs inBlocks() {
    interleaved = false;
    return this;
  }

  public Run run() {
    CaseHeader header = new CaseHeader(parameters, contenders, interleaved, caveats);
    return new Run(
        new StudyHeader(kind, null, primary.name(), 0.02, 0, List.of(header)),
        new Provenance(id, started, 7, List.of(), Map.of(), Map.of(), Map.of(), Map.of(), Map.of()),
        List.of(
            new CaseRecord(
                header, trials, new Ending(Ending.Reason.RUNS, List.of(), slicesWouldApply))));
  }

  /** A run of commands, as one shard of a study with this gate. */
  public static Run asShard(Run run, Shard shard, Gate gate) {
    return run.with(
        new StudyHeader("run", null, "wall_time", 0.02, 0, run.study().cases(), shard, gate));
  }

  /** One run with a case for each of these. */
  public static Analysis suite(List<Runs> cases) {
    Run first = cases.get(0).run();
    List<CaseRecord> records = cases.stream().map(each -> each.run().cases().get(0)).toList();
    StudyHeader study =
        new StudyHeader(
            first.study().kind(),
            null,
            first.study().primary(),
            0.02,
            0,
            records.stream().map(CaseRecord::header).toList());
    return Analysis.of(new Run(study, first.provenance(), records));
  }

  public Analysis analysis() {
    return Analysis.of(run());
  }

  public CaseResult result() {
    return analysis().cases().get(0);
  }

  /** Writes the run as a journal. */
  public Path save(Path file) {
    Run run = run();
    try (Journal journal = Journal.open(file, run.study(), run.provenance(), false, new Masker())) {
      trials.forEach(trial -> journal.record(0, trial));
      journal.record(0, run.cases().get(0).ending());
    }
    return file;
  }
}
