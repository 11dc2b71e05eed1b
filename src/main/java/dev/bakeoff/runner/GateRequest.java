package dev.bakeoff.runner;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Shard;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.BadInput;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The gate that was asked for.
 *
 * @param limit null if there is none
 */
public record GateRequest(
    @Nullable Double limit, boolean failsIfUndecided, boolean allowsNotInterleaved) {
  public static GateRequest of(Options options) {
    if (options.has(ReportOptions.FAIL_IF_UNDECIDED) && !options.has(ReportOptions.FAIL_IF_WORSE)) {
      throw new BadInput("--fail-if-undecided needs --fail-if-worse");
    }
    return new GateRequest(
        options.orNull(ReportOptions.FAIL_IF_WORSE),
        options.get(ReportOptions.FAIL_IF_UNDECIDED),
        options.get(ReportOptions.ALLOW_NOT_INTERLEAVED));
  }

  /**
   * The options with the gate that these shards ran under, unless they have a limit of their own.
   * Without it, a regression in the pooled shards would exit 0. Of several, the strictest counts.
   */
  public static Options inherited(Options options, List<Shard> shards) {
    Shard.Gate gate =
        shards.stream()
            .flatMap(shard -> Stream.ofNullable(shard.gate()))
            .min(
                Comparator.comparingDouble(Shard.Gate::failIfWorse)
                    .thenComparing(each -> !each.failIfUndecided()))
            .orElse(null);
    if (gate == null || options.has(ReportOptions.FAIL_IF_WORSE)) {
      return options;
    }
    return Options.NONE
        .with(ReportOptions.FAIL_IF_WORSE, gate.failIfWorse())
        .with(ReportOptions.FAIL_IF_UNDECIDED, gate.failIfUndecided())
        .with(ReportOptions.ALLOW_NOT_INTERLEAVED, gate.allowNotInterleaved())
        .overriddenBy(options, ReportOptions.TABLE);
  }

  Shard.@Nullable Gate forShard() {
    return limit == null ? null : new Shard.Gate(limit, failsIfUndecided, allowsNotInterleaved);
  }

  public void requireInterleaved(StudyHeader study) {
    if (limit != null
        && !allowsNotInterleaved
        && !study.cases().stream().allMatch(CaseHeader::interleaved)) {
      throw new BadInput(
          "--fail-if-worse: these samples are not interleaved, so a change in the machine could"
              + " trip the gate; add --allow-not-interleaved to gate them anyway");
    }
  }

  /** Refuses, before anything is measured, a gate that will have nothing to compare. */
  void requireRivals(StudyHeader study) {
    if (limit != null
        && study.shard() == null
        && study.cases().stream().allMatch(header -> header.contenders().size() < 2)) {
      throw new BadInput(
          "--fail-if-worse has nothing to compare: give a second contender, or two revisions with"
              + " --git-rev");
    }
  }
}
