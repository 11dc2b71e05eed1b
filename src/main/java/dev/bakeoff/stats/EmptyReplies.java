package dev.bakeoff.stats;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.ReplyCount;
import dev.bakeoff.model.ReplySort;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Trial;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The replies that hold no value, which is how a cache says that it missed. */
public final class EmptyReplies {
  public static final Metric RATE = Metric.count("empty_rate").with(Metric.Trait.SHARE);

  private static final double NEARLY_ALL = 0.95;

  private EmptyReplies() {}

  /** Of one step's right answers in all trials; NaN without any, or if no reply can be empty. */
  public static double share(ContenderResult contender, int step) {
    long all = 0;
    long empty = 0;
    for (Trial trial : contender.trials()) {
      for (ReplyCount count : trial.outcome().all(Fact.REPLIES)) {
        if (count.group().step() == step && trial.outcome().values().containsKey(RATE)) {
          all += count.replies();
          empty += count.sort() == ReplySort.EMPTY ? count.replies() : 0;
        }
      }
    }
    return (double) empty / (double) all;
  }

  /** Names the first request for which all the contenders had next to nothing. */
  static Optional<Caveat> everywhere(List<ContenderResult> contenders) {
    if (contenders.isEmpty() || contenders.get(0).summary(RATE).isEmpty()) {
      return Optional.empty();
    }
    List<RequestFigures> steps = RequestFigures.pooled(contenders.get(0).trials());
    return IntStream.range(0, Math.max(1, steps.size()))
        .filter(step -> contenders.stream().allMatch(each -> share(each, step) >= NEARLY_ALL))
        .mapToObj(
            step ->
                CaveatCode.MOSTLY_EMPTY.general(
                    "Nearly all replies"
                        + (steps.isEmpty() ? "" : " to " + steps.get(step).name())
                        + " were empty, so this measures misses. Check the keys, or store their"
                        + " values first with --setup or --prepare."))
        .findFirst();
  }

  /**
   * The largest share of misses that being slower can explain. Servers that fill as they go gain
   * less from each write than from the last, so one that has had a third of a rival's requests
   * still finds at least a third as much.
   */
  static double explained(ContenderResult own, ContenderResult rival, double rivalsShare) {
    double behind = progress(own) / progress(rival);
    return behind < 1 ? 1 - behind * (1 - rivalsShare) : rivalsShare;
  }

  /** How many requests the server had had by the middle of a trial, on average. */
  private static double progress(ContenderResult contender) {
    double soFar = 0;
    double sum = 0;
    for (Trial trial : contender.trials()) {
      double measured = trial.outcome().values().getOrDefault(Metric.REQUESTS, 0.0);
      soFar += (double) trial.outcome().get(Fact.WARMUP_REQUESTS).orElse(0L) + measured;
      sum += soFar - measured / 2;
    }
    return sum / contender.trials().size();
  }
}
