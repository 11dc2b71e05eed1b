package dev.bakeoff.runner;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.model.Order;
import dev.bakeoff.model.Shard;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.text.BadInput;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code --shard}: cuts a plan down to one part. */
public final class Sharding {
  private Sharding() {}

  /** Refuses a study whose rounds are to be dealt out, and cannot be. */
  public static void requireDivisible(StudySpec study) {
    if (study.options().get(StudyOptions.SHARD_BY) != Shard.By.ROUNDS) {
      return;
    }
    if (!study.options().has(StudyOptions.RUNS)) {
      throw new BadInput(
          "--shard-by rounds needs -r, the rounds of all shards together, since no shard can tell"
              + " when to stop");
    }
    if (study.cases().stream()
        .anyMatch(spec -> spec.baseline().options().orNull(TrialOptions.ORDER) == Order.BLOCKS)) {
      throw new BadInput(
          "--shard-by rounds cannot be combined with --order blocks, which has no rounds");
    }
  }

  static StudyPlan of(StudyPlan whole) {
    StudySpec study = whole.study();
    Shard.Part part = study.options().orNull(StudyOptions.SHARD);
    if (part == null) {
      return whole;
    }
    requireDivisible(study);
    Shard shard =
        new Shard(
            part.index(),
            part.count(),
            study.options().get(StudyOptions.SHARD_BY),
            study.cases().size());
    if (shard.by() == Shard.By.ROUNDS) {
      int rounds = shard.shareOf(whole.rule().maxRounds());
      return whole.part(
          shard, rounds == 0 ? List.of() : study.cases(), whole.rule().exactly(rounds));
    }
    // Another shard's cases need no setup here, unless it takes preparing them to know the cases.
    List<CaseSpec> own = findsMoreCases(study) ? study.cases() : deal(study.cases(), shard);
    return whole.part(shard, own, whole.rule());
  }

  private static boolean findsMoreCases(StudySpec study) {
    return !study.cases().isEmpty() && study.kind().findsMoreCases(study.cases().get(0));
  }

  /** The plan's shard, now that the prepared cases are known. */
  static @Nullable Shard shardOf(StudyPlan plan, List<CaseRun> prepared) {
    Shard shard = plan.shard();
    return shard != null && findsMoreCases(plan.study())
        ? new Shard(shard.index(), shard.count(), shard.by(), prepared.size())
        : shard;
  }

  /**
   * Those of the prepared cases that this shard runs. Their trials get the rounds' numbers in the
   * whole study.
   */
  static List<CaseRun> casesOf(StudyPlan plan, List<CaseRun> prepared) {
    Shard shard = plan.shard();
    if (shard == null) {
      return prepared;
    }
    if (shard.by() == Shard.By.CASES) {
      return findsMoreCases(plan.study()) ? deal(prepared, shard) : prepared;
    }
    return prepared.stream()
        .map(
            run ->
                run.wrapping(
                    contender -> (round, turns) -> contender.measure(shard.placeOf(round), turns)))
        .toList();
  }

  private static <T> List<T> deal(List<T> all, Shard shard) {
    return IntStream.rangeClosed(1, shard.shareOf(all.size()))
        .mapToObj(number -> all.get(shard.placeOf(number) - 1))
        .toList();
  }
}
