package dev.bakeoff.kind.load;

import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.generator.Generator;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * Finds that one contender cannot hold its {@code --rate}. Its latency is then that of a queue, and
 * would be as long as the trial's length made it.
 */
final class Overload {
  private static final double SHORTEST_CHECK_SECONDS = 1;

  private boolean isConfirmed;

  /**
   * One such trial makes the contender invalid, and a busy machine can slow any server for a
   * moment. So the first time that a queue keeps growing, the rate is offered once more.
   *
   * @param offer runs an unrecorded phase on the trial's connections
   */
  Outcome judge(
      Outcome trial,
      Generator.Result result,
      Pace pace,
      Destination destination,
      Function<Pace, Generator.Result> offer) {
    if (!fellBehind(result, pace, destination)) {
      return trial;
    }
    Caveat caveat = CaveatCode.OVERLOADED.general(describe(result.counts(), pace));
    if (!trial.ok()) {
      return with(caveat, trial).rejected(trial.status(), caveat.message() + "\n" + trial.reason());
    }
    Outcome checked = trial;
    if (!isConfirmed) {
      double seconds = Math.max(SHORTEST_CHECK_SECONDS, pace.offeredSeconds());
      Pace again = pace.lasting(Duration.ofNanos((long) (seconds * 1e9)));
      Generator.Result second = offer.apply(again);
      isConfirmed = fellBehind(second, again, destination);
      long requests = result.counts().requests() + second.counts().requests();
      checked = trial.with(Fact.ALL_REQUESTS, requests);
    }
    return isConfirmed ? with(caveat, checked) : checked;
  }

  /** A queue makes any trial look short beside its latency, but a longer one would not help. */
  private static Outcome with(Caveat overloaded, Outcome trial) {
    List<Caveat> others =
        trial.caveats().stream().filter(each -> !each.is(CaveatCode.SHORT_TRIAL)).toList();
    return new Outcome(trial.status(), trial.reason(), trial.values(), others, trial.evidence())
        .withCaveat(overloaded);
  }

  /** A queue in a saturated generator says nothing of the server, and has a caveat of its own. */
  private static boolean fellBehind(Generator.Result result, Pace pace, Destination destination) {
    return result.counts().right > 0
        && result.counts().backlog.keptGrowing(destination.timeout())
        && !new LoadMetrics(result, pace).isGeneratorBound(destination.target());
  }

  private static String describe(Counts counts, Pace pace) {
    // By Little's law, this many requests would be under way if all were as quick as the quickest.
    double needed = pace.rate() * (double) counts.quickest / 1e9;
    boolean lacksUsers = needed > pace.users();
    String rate = pace.rate() < 100 ? Amounts.number(pace.rate()) : grouped(pace.rate());
    return "It cannot hold "
        + rate
        + "/s"
        + (lacksUsers ? " with " + Words.count(pace.users(), "request") + " at a time" : "")
        + ": it answered "
        + Amounts.format((double) counts.right / counts.lastEnd(), "1/s")
        + ", so its latency is a queue's, which grows with the trial's length. "
        + (lacksUsers
            ? "Raise --connections, since this rate needs over " + grouped(needed) + " at a time."
            : "Lower --rate, or compare capacity with --find-max-rate.");
  }

  private static String grouped(double amount) {
    return Amounts.grouped(Math.round(amount));
  }
}
