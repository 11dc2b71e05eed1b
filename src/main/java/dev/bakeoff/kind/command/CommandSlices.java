package dev.bakeoff.kind.command;

import static java.util.Comparator.comparingDouble;

import dev.bakeoff.engine.SlicePolicy;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.linux.Accounts;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.trial.Hook;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Decides whether one case of commands can be measured truly by stopping and continuing them. */
final class CommandSlices implements SlicePolicy {
  private static final int SLICE_MILLISECONDS = 5;
  private static final int PROBE_MILLISECONDS = 1;
  private static final double SHORTEST_SECONDS = 0.02;

  /** How many times as long as the quickest command the slowest may take. */
  private static final double MOST_UNLIKE = 1.5;

  /** The factor by which a command's time in slices may differ from its time by itself. */
  private static final double MOST_CHANGE = 1.3;

  private static final int MOST_EXTRA_PILOTS = 3;

  /** A wait goes on while its process is stopped, so this much of it may be missing from a time. */
  private static final double MOST_WAITING = 0.03;

  /** A measured trial that waits for this share of its slices gets a caveat. */
  private static final double SURELY_WAITING = 0.15;

  /** A whole trial did not wait if its CPU time is at least this share of its wall time. */
  private static final double COMPUTING = 0.95;

  private static final String OWN_CLOCK =
      "a command reports metrics of its own, and its clock would run on while it is stopped";

  private final CaseSpec spec;
  private final List<CommandSettings> commands;
  private final BooleanSupplier canStopCommands;

  CommandSlices(CaseSpec spec, List<CommandSettings> commands, BooleanSupplier canStopCommands) {
    this.spec = spec;
    this.commands = commands;
    this.canStopCommands = canStopCommands;
  }

  /**
   * Whether slices are the default. Revisions are near ties, each with a folder of its own. A hook
   * around each trial may expect that no other trial is under way.
   */
  boolean areUsual() {
    return spec.contenders().size() > 1
        && spec.contenders().stream()
            .allMatch(
                contender ->
                    contender.revision() != null
                        && Stream.of(Hook.PREPARE, Hook.CHECK, Hook.CONCLUDE)
                            .noneMatch(TrialOptions.hooks(contender)::has))
        && inSettings().isEmpty();
  }

  /** Waiting is seen only at a slice's end, so a probe needs short slices to find a short wait. */
  static int milliseconds(Turns turns) {
    return turns.isProbe() ? PROBE_MILLISECONDS : SLICE_MILLISECONDS;
  }

  /**
   * Records how much a sliced trial waited. The pilots can miss a wait that only some trials have,
   * so a long one gets a caveat.
   */
  static Outcome noteWaiting(Outcome outcome, double share) {
    Outcome noted = outcome.with(Fact.WAITING_SHARE, share);
    return share < SURELY_WAITING
        ? noted
        : noted.withCaveat(
            CaveatCode.SHARED_SLICES.general(
                "In some trials it waited instead of computing. A wait goes on during a rival's"
                    + " slices, or may be for the rival, so those times are off. Confirm with"
                    + " --order rounds."));
  }

  @Override
  public Optional<String> obstacle(Pilots pilots) {
    return inSettings().or(() -> inPilots(pilots));
  }

  private Optional<String> inSettings() {
    if (!canStopCommands.getAsBoolean()) {
      return Optional.of("stopping commands needs Linux 5.3 or later, and its own launcher");
    }
    for (Option<Boolean> option :
        List.of(CommandOptions.TREE_MEMORY, CommandOptions.KEEP_PROCESSES)) {
      if (commands.stream().anyMatch(command -> command.options().get(option))) {
        return Optional.of(option.flag() + " needs one trial at a time");
      }
    }
    if (commands.stream().anyMatch(command -> command.output().equals("inherit"))) {
      return Optional.of("the output that is shown would be mixed up");
    }
    if (commands.stream().anyMatch(command -> command.ownMetrics().readsOutput())) {
      return Optional.of(OWN_CLOCK);
    }
    List<Path> outputs =
        commands.stream()
            .flatMap(command -> command.outputFile().stream())
            .filter(file -> !file.startsWith("/dev"))
            .toList();
    if (Set.copyOf(outputs).size() < outputs.size()) {
      return Optional.of("the commands would write to the same --output file at once");
    }
    return spec.contenders().stream().anyMatch(contender -> !contender.services().isEmpty())
        ? Optional.of("a command's own services would go on working during its rivals' slices")
        : Optional.empty();
  }

  /** What one whole trial of each contender shows. */
  private static Optional<String> inOutcomes(List<Outcome> outcomes) {
    if (outcomes.size() < 2) {
      return Optional.of("there is no rival to take turns with");
    }
    if (outcomes.stream()
        .flatMap(outcome -> outcome.caveats().stream())
        .anyMatch(caveat -> caveat.is(CaveatCode.LEFT_PROCESSES))) {
      return Optional.of("a command leaves processes running");
    }
    return outcomes.stream()
            .allMatch(outcome -> Accounts.ALL.containsAll(outcome.values().keySet()))
        ? Optional.empty()
        : Optional.of(OWN_CLOCK);
  }

  private static Optional<String> inPilots(Pilots pilots) {
    // The first whole trials may fill a cache, so their times are not used.
    List<Outcome> first = pilots.whole();
    Optional<String> obstacle = inOutcomes(first);
    if (obstacle.isPresent()) {
      return obstacle;
    }
    List<Outcome> whole = pilots.whole();
    // Bakeoff's own delay in seeing an exit looks like a wait, so one trial is not enough.
    boolean waited = waits(first) && waits(whole);
    return inOutcomes(whole).or(() -> inSlicedPilots(whole, waited, pilots));
  }

  private static Optional<String> inSlicedPilots(
      List<Outcome> whole, boolean waitedWhole, Pilots pilots) {
    List<Outcome> alone = pilots.eachAlone();
    if (!alone.stream().allMatch(Outcome::ok)) {
      return Optional.of("a command fails when it is stopped and continued");
    }
    PilotTimes times = new PilotTimes(whole);
    times.add(alone);
    if ((waitedWhole || waits(alone))
        && whole.stream().allMatch(each -> PilotTimes.seconds(each) >= SHORTEST_SECONDS)) {
      return Optional.of(
          "a command waits instead of computing, and a wait goes on while it is stopped");
    }
    for (int more = 0; more < MOST_EXTRA_PILOTS && isDoubtful(times); more++) {
      if (!times.add(pilots.whole())) {
        return Optional.of("a command failed in a pilot trial");
      }
    }
    return inLengths(times).or(() -> inOverlap(times, pilots));
  }

  /** A noisy machine can make equals look unlike, so such a ratio gets more pilots. */
  private static boolean isDoubtful(PilotTimes times) {
    return times.shortest() >= SHORTEST_SECONDS
        && times.unlikeness() > MOST_UNLIKE
        && times.unlikeness() <= 2 * MOST_UNLIKE;
  }

  /** One round in slices must work, and take about the times that whole trials took. */
  private static Optional<String> inOverlap(PilotTimes times, Pilots pilots) {
    for (int more = 0; ; more++) {
      List<Outcome> together = pilots.together();
      if (!together.stream().allMatch(Outcome::ok) || waits(together)) {
        return Optional.of(
            "the commands fail or wait when they overlap, as on a file, a lock, a port or a limit"
                + " of memory");
      }
      if (times.agreeWith(together, MOST_CHANGE)) {
        // Noise can also make unlike commands look equal, which this sharper round shows.
        return inUnlikeness(new PilotTimes(together));
      }
      // The machine may have changed its speed since the whole trials, so both are tried again.
      if (more == MOST_EXTRA_PILOTS || !times.add(pilots.whole())) {
        return Optional.of(
            "a command takes another time in slices than by itself, as one does that watches the"
                + " clock, counts the CPUs or uses a rival's files");
      }
    }
  }

  private static Optional<String> inLengths(PilotTimes times) {
    return times.shortest() < SHORTEST_SECONDS
        ? Optional.of("a command takes under 20 ms, which is only a few slices")
        : inUnlikeness(times);
  }

  private static Optional<String> inUnlikeness(PilotTimes times) {
    return times.unlikeness() <= MOST_UNLIKE
        ? Optional.empty()
        : Optional.of(
            "one command takes "
                + Amounts.fixed(times.unlikeness(), 2)
                + "× as long as another, and slices are for near ties");
  }

  private static boolean waits(List<Outcome> outcomes) {
    return outcomes.stream().anyMatch(CommandSlices::waited);
  }

  /** The wait is compared with the command's own time, which queueing does not stretch. */
  private static boolean waited(Outcome outcome) {
    double wall = PilotTimes.seconds(outcome);
    double waited = wall * outcome.get(Fact.WAITING_SHARE).orElse(0.0);
    double cpu = outcome.values().getOrDefault(Metric.CPU_TIME, wall);
    return waited > MOST_WAITING * Math.min(wall, cpu + waited);
  }

  @Override
  public boolean wouldApply(List<List<Outcome>> trials) {
    List<Outcome> quickest =
        trials.stream()
            .map(outcomes -> Collections.min(outcomes, comparingDouble(PilotTimes::seconds)))
            .toList();
    return inOutcomes(quickest).isEmpty()
        && inLengths(new PilotTimes(quickest)).isEmpty()
        && trials.stream().allMatch(outcomes -> outcomes.stream().anyMatch(CommandSlices::computed))
        && inSettings().isEmpty();
  }

  /** On a busy machine a trial may queue for a CPU, so one that did not is enough to tell. */
  private static boolean computed(Outcome outcome) {
    return outcome.values().getOrDefault(Metric.CPU_TIME, 0.0)
        >= COMPUTING * PilotTimes.seconds(outcome);
  }
}
