package dev.bakeoff.plan;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.Shard;
import dev.bakeoff.secret.Masker;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A study that has been checked, and about which all is decided that can be without running
 * anything.
 *
 * @param asked the study as it was given, which is what its journal records
 * @param study with a contender for each revision, and with distinct names
 * @param primary the metric that decides, unless a case has its own
 * @param commits by the name of each revision, the commit that it stands for
 * @param shard null unless {@code study} and {@code rule} are cut down to one part of the whole
 * @param masker knows what this study must not show. All other text in the plan is plain
 */
public record StudyPlan(
    StudySpec asked,
    StudySpec study,
    StoppingRule rule,
    String primary,
    Map<String, String> commits,
    @Nullable Shard shard,
    Masker masker) {
  /** The primary metric and those that the gate names, which every trial must measure well. */
  public List<String> deciding() {
    return Stream.concat(Stream.of(primary), rule.gate().metrics().stream()).toList();
  }

  public StudyPlan with(StoppingRule other) {
    return new StudyPlan(asked, study, other, primary, commits, shard, masker);
  }

  /** This plan cut down to one shard. */
  public StudyPlan part(Shard part, List<CaseSpec> cases, StoppingRule itsRule) {
    return new StudyPlan(asked, study.with(cases), itsRule, primary, commits, part, masker);
  }
}
