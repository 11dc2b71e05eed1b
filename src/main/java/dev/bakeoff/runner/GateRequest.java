package dev.bakeoff.runner;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.Setting;
import dev.bakeoff.text.BadInput;
import java.util.List;

/** Makes a {@link Gate} of its options, and refuses one that could not judge a study. */
public final class GateRequest {
  public static final List<Option<?>> OPTIONS =
      List.of(
          ReportOptions.FAIL_IF_WORSE,
          ReportOptions.FAIL_IF_UNDECIDED,
          ReportOptions.ALLOW_NOT_INTERLEAVED);

  private GateRequest() {}

  public static Gate of(Options options) {
    if (options.has(ReportOptions.FAIL_IF_UNDECIDED) && !options.has(ReportOptions.FAIL_IF_WORSE)) {
      throw new BadInput("--fail-if-undecided needs --fail-if-worse");
    }
    return options.has(ReportOptions.FAIL_IF_WORSE)
        ? new Gate(
            options.all(ReportOptions.FAIL_IF_WORSE).stream().map(GateLimits::read).toList(),
            options.get(ReportOptions.FAIL_IF_UNDECIDED),
            options.get(ReportOptions.ALLOW_NOT_INTERLEAVED))
        : Gate.NONE;
  }

  /** The options that ask for this gate. */
  public static Options asOptions(Gate gate) {
    List<String> limits = gate.limits().stream().map(Gate.Limit::text).toList();
    return limits.isEmpty()
        ? Options.NONE
        : Options.NONE
            .with(Setting.read(ReportOptions.FAIL_IF_WORSE, limits, Place.COMMAND_LINE))
            .with(ReportOptions.FAIL_IF_UNDECIDED, gate.failIfUndecided())
            .with(ReportOptions.ALLOW_NOT_INTERLEAVED, gate.allowNotInterleaved());
  }

  /**
   * The options with the gate that some shards ran under, unless they have limits of their own.
   * Without it, a regression in the pooled shards would exit 0.
   */
  public static Options inherited(Options options, Gate ofShards) {
    return options.has(ReportOptions.FAIL_IF_WORSE)
        ? options
        : asOptions(ofShards).overriddenBy(options, ReportOptions.TABLE);
  }

  public static void requireInterleaved(Gate gate, StudyHeader study) {
    if (gate.isSet()
        && !gate.allowNotInterleaved()
        && !study.cases().stream().allMatch(CaseHeader::interleaved)) {
      throw new BadInput(
          "--fail-if-worse: these samples are not interleaved, so a change in the machine could"
              + " trip the gate; add --allow-not-interleaved to gate them anyway");
    }
  }

  /** Refuses, before anything is measured, a gate that will have nothing to compare. */
  static void requireRivals(StudyHeader study) {
    if (study.gate().isSet()
        && study.shard() == null
        && study.cases().stream().allMatch(header -> header.contenders().size() < 2)) {
      throw nothingToCompare();
    }
  }

  /** The same before anything is built, for a kind whose specs are all of its contenders. */
  static void requireRivals(Gate gate, List<CaseSpec> cases) {
    if (gate.isSet() && cases.stream().allMatch(spec -> spec.contenders().size() < 2)) {
      throw nothingToCompare();
    }
  }

  private static BadInput nothingToCompare() {
    return new BadInput(
        "--fail-if-worse has nothing to compare: give a second contender, or two revisions with"
            + " --git-rev");
  }
}
