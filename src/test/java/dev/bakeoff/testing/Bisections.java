package dev.bakeoff.testing;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.BisectionRecord;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.History;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.stats.bisection.Bisection;
import dev.bakeoff.stats.bisection.Ends;
import dev.bakeoff.stats.bisection.Task;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Runs whole bisections through the real engine, on commits whose times are scripted. */
public final class Bisections {
  private static final StoppingRule RULE = StoppingRule.SHORT_TRIALS;

  private final Random random;
  private final double noise;
  private final List<History> histories = new ArrayList<>();
  private final Map<String, History> branches = new HashMap<>();
  private final List<Map<String, Double>> timesByCase = new ArrayList<>();
  private int mostRaces = Integer.MAX_VALUE;

  /**
   * A range whose commits have the numbers 0 to {@code commits}.
   *
   * @param noise the standard deviation of a trial's logarithm
   * @param seconds a commit's true time by its number; NaN if it is broken
   */
  public Bisections(long seed, double noise, int commits, IntToDoubleFunction seconds) {
    this.random = new Random(seed * 7919 + 13);
    this.noise = noise;
    histories.add(
        new History(
            "v1..HEAD", IntStream.rangeClosed(0, commits).mapToObj(Bisections::entry).toList()));
    andCase(seconds);
  }

  public static String id(int number) {
    return "%04d".formatted(number) + "abcdef".repeat(6);
  }

  public static int numberOf(History.Entry commit) {
    return Integer.parseInt(commit.id().substring(0, 4));
  }

  private static History.Entry entry(int number) {
    return new History.Entry(id(number), "Change " + number, false);
  }

  public Bisections andCase(IntToDoubleFunction seconds) {
    Map<String, Double> times = new HashMap<>();
    histories
        .get(0)
        .commits()
        .forEach(each -> times.put(each.id(), seconds.applyAsDouble(numberOf(each))));
    timesByCase.add(times);
    return this;
  }

  /** Makes a commit the merge of a branch off commit 0. Its commits have the numbers from 1001. */
  public Bisections merging(int merge, double... seconds) {
    List<History.Entry> range = new ArrayList<>(histories.get(0).commits());
    range.set(merge, new History.Entry(id(merge), "Merge a branch", true));
    histories.set(0, new History(histories.get(0).name(), range));
    List<History.Entry> branch = new ArrayList<>(List.of(entry(0)));
    for (int i = 0; i < seconds.length; i++) {
      branch.add(entry(1001 + i));
      timesByCase.get(0).put(id(1001 + i), seconds[i]);
    }
    branches.put(id(merge), new History(id(merge), branch));
    return this;
  }

  /** As if the time were up after this many races, not counting that of the ends. */
  public Bisections stoppingAfter(int races) {
    mostRaces = races;
    return this;
  }

  public Run run() {
    History range = histories.get(0);
    StoppingRule endsRule = RULE.asking(Ends.question(RULE.minRounds()), RULE.budget());
    List<CaseRecord> cases =
        IntStream.range(0, timesByCase.size())
            .mapToObj(i -> race(i, List.of(range.first(), range.last()), endsRule))
            .toList();
    List<CaseRecord> races = new ArrayList<>();
    Set<Task> tried = new HashSet<>();
    while (true) {
      Run run = runOf(cases, new BisectionRecord(List.copyOf(histories), List.copyOf(races)));
      Task task =
          Bisection.of(run).orElseThrow().tasks().stream()
              .filter(each -> !tried.contains(each))
              .findFirst()
              .orElse(null);
      if (task == null || races.size() == mostRaces) {
        return run;
      }
      tried.add(task);
      if (task.kind() == Task.Kind.ENTER_MERGE) {
        histories.add(branches.get(task.commits().get(1).id()));
      } else {
        races.add(
            race(
                task.caseIndex(),
                task.commits(),
                RULE.asking(task.question(RULE.minRounds()), 60)));
      }
    }
  }

  public Bisection bisection() {
    return Bisection.of(run()).orElseThrow();
  }

  private CaseRecord race(int caseIndex, List<History.Entry> commits, StoppingRule rule) {
    CaseHeader header =
        new CaseHeader(
            timesByCase.size() == 1 ? Map.of() : Map.of("n", Integer.toString(caseIndex)),
            commits.stream()
                .map(
                    each ->
                        new ContenderHeader(
                            each.shortId(),
                            "./prog",
                            Map.of(),
                            Map.of(ContenderHeader.COMMIT, each.id())))
                .toList(),
            true,
            List.of());
    List<IntToDoubleFunction> scripts =
        commits.stream()
            .map(each -> timesByCase.get(caseIndex).get(each.id()))
            .<IntToDoubleFunction>map(
                seconds -> round -> seconds * Math.exp(noise * random.nextGaussian()))
            .toList();
    return Scripted.resume(
            runOf(List.of(new CaseRecord(header, List.of(), null)), null), rule, false, scripts)
        .cases()
        .get(0);
  }

  private static Run runOf(List<CaseRecord> cases, BisectionRecord bisection) {
    return new Run(
        new StudyHeader(
            "run",
            null,
            "wall_time",
            RULE.margin(),
            0,
            cases.stream().map(CaseRecord::header).toList()),
        new Provenance(
            "id", Instant.EPOCH, 1, List.of(), Map.of(), Map.of(), Map.of(), Map.of(), Map.of()),
        cases,
        bisection);
  }
}
