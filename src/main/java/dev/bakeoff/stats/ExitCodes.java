package dev.bakeoff.stats;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ExitCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the commands that failed where others did not, or failed in another way. If the runs of a
 * case did not all end alike, those are the ones with an exit code that is neither 0 nor listed.
 */
public final class ExitCodes {
  /**
   * A shell's codes for a command that it cannot run or find, which is no work even if all agree.
   */
  private static final List<ExitCode> NOT_RUN = List.of(new ExitCode(126), new ExitCode(127));

  private ExitCodes() {}

  /** Records how a run ended, and whether the user named that code as one to expect. */
  public static Outcome noted(Outcome outcome, ExitCode code, boolean listed) {
    Outcome noted = outcome.with(Fact.EXIT_CODE, code);
    return listed ? noted.with(Fact.EXIT_CODE_LISTED, true) : noted;
  }

  static List<Caveat> find(List<ContenderResult> contenders) {
    List<ExitCode> all = codes(contenders.stream().flatMap(ExitCodes::outcomes));
    List<Caveat> found = new ArrayList<>();
    for (ContenderResult contender : contenders) {
      List<ExitCode> unexpected =
          codes(outcomes(contender).filter(outcome -> !outcome.is(Fact.EXIT_CODE_LISTED))).stream()
              .filter(
                  code -> all.size() > 1 ? !code.equals(ExitCode.SUCCESS) : NOT_RUN.contains(code))
              .toList();
      if (!unexpected.isEmpty()) {
        String others =
            all.stream()
                .filter(code -> !code.equals(unexpected.get(0)))
                .map(ExitCode::phrase)
                .collect(joining(", "));
        found.add(
            CaveatCode.EXIT_CODES_DIFFER.about(
                contender.name(),
                "It ended with "
                    + unexpected.get(0).phrase()
                    + (others.isEmpty()
                        ? ", as a shell does that cannot run its command"
                        : " where other runs ended with " + others)
                    + ", so it did not do the same work. Look at its output, or list the exit codes"
                    + " that you expect, as in --ignore-failure=1,2."));
      }
    }
    return found;
  }

  private static Stream<Outcome> outcomes(ContenderResult contender) {
    return contender.trials().stream().map(trial -> trial.outcome());
  }

  private static List<ExitCode> codes(Stream<Outcome> outcomes) {
    return outcomes.flatMap(outcome -> outcome.get(Fact.EXIT_CODE).stream()).distinct().toList();
  }
}
