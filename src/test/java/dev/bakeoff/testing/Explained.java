package dev.bakeoff.testing;

import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Run;
import dev.bakeoff.stats.Analysis;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds a run in which "HEAD" is explained against "main", from each stack's time in both. */
public final class Explained {
  private static final int ROUNDS = 12;

  private final Map<List<Frame>, Double> baseline = new LinkedHashMap<>();
  private final Map<List<Frame>, Double> contender = new LinkedHashMap<>();

  public static Frame own(String name) {
    return new Frame(name, "parser.go", 1, Frame.Role.OWN);
  }

  /** A time of 0 means that a side lacks the stack. A text stands for one of the own functions. */
  public Explained stack(double before, double after, Object... functions) {
    List<Frame> stack =
        Stream.of(functions)
            .map(it -> it instanceof Frame frame ? frame : own((String) it))
            .toList();
    if (before > 0) {
      baseline.put(stack, before);
    }
    if (after > 0) {
      contender.put(stack, after);
    }
    return this;
  }

  /** The timed rounds, whose ratio is that of the stacks' totals, give or take 0.1%. */
  public Runs timed(Runs runs) {
    double before = new Profile(baseline).total();
    double after = new Profile(contender).total();
    return runs.contender("main", IntStream.range(0, ROUNDS).mapToDouble(i -> before).toArray())
        .contender(
            "HEAD",
            IntStream.range(0, ROUNDS)
                .mapToDouble(i -> after * (i % 2 == 0 ? 1.001 : 1 / 1.001))
                .toArray());
  }

  public Profiles profiles(String metric) {
    Map<Integer, Profile> batch = Map.of(0, new Profile(baseline), 1, new Profile(contender));
    return new Profiles(metric, Stream.generate(() -> batch).limit(ROUNDS).toList(), Map.of());
  }

  public Analysis analysis() {
    return inEachCase(timed(Runs.ofCommands()).analysis(), profiles("wall_time"));
  }

  public static Analysis inEachCase(Analysis analysis, Profiles profiles) {
    Run run = analysis.run();
    List<CaseRecord> cases = new ArrayList<>(run.cases());
    cases.replaceAll(record -> record.with(profiles));
    return Analysis.of(new Run(run.study(), run.provenance(), cases));
  }
}
