package dev.bakeoff.runner;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.BadInput;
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
