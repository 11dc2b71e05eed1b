package dev.bakeoff.stats;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.ReplyCount;
import dev.bakeoff.model.ReplyCount.Group;
import dev.bakeoff.model.ReplySort;
import dev.bakeoff.model.RequestFigures;
import dev.bakeoff.model.Trial;
import dev.bakeoff.text.Amounts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the servers that answered like requests with less work than a rival did, as with a 304 or a
 * redirect where the rival sent the page.
 */
final class UnequalReplies {
  /** A share of one group's replies. A smaller gap moves a figure by less than the usual margin. */
  static final double SMALLEST_GAP = 0.05;

  /** A share of all replies. As many may be plain errors, unless the user says otherwise. */
  private static final double NEGLIGIBLE = 0.001;

  static final double STANDARD_ERRORS = 4;

  private final ContenderResult contender;
  private final Map<Group, Map<ReplySort, Long>> groups = new LinkedHashMap<>();
  private long total;

  private UnequalReplies(ContenderResult contender) {
    this.contender = contender;
    for (Trial trial : contender.trials()) {
      for (ReplyCount count : trial.outcome().all(Fact.REPLIES)) {
        groups
            .computeIfAbsent(count.group(), group -> new LinkedHashMap<>())
            .merge(count.sort(), count.replies(), Long::sum);
        total += count.replies();
      }
    }
  }

  /** Whoever ranks on the share of empty replies expects it to differ. */
  static List<Caveat> find(List<ContenderResult> contenders, String primary) {
    List<UnequalReplies> all = contenders.stream().map(UnequalReplies::new).toList();
    List<Caveat> found = new ArrayList<>();
    if (!primary.equals(EmptyReplies.RATE.name())) {
      all.forEach(own -> own.against(all).ifPresent(found::add));
    }
    EmptyReplies.everywhere(contenders).ifPresent(found::add);
    UnequalEvents.find(contenders).forEach(found::add);
    return found;
  }

  private Optional<Caveat> against(List<UnequalReplies> rivals) {
    for (Map.Entry<Group, Map<ReplySort, Long>> group : groups.entrySet()) {
      for (ReplySort sort : group.getValue().keySet()) {
        for (UnequalReplies rival : sort == ReplySort.FULL ? List.<UnequalReplies>of() : rivals) {
          if (gaveMoreOftenThan(rival, group.getKey(), sort)) {
            return Optional.of(caveat(rival, group.getKey(), sort));
          }
        }
      }
    }
    return Optional.empty();
  }

  private boolean gaveMoreOftenThan(UnequalReplies rival, Group group, ReplySort sort) {
    double own = size(group);
    double other = rival.size(group);
    if (other == 0) {
      return false;
    }
    double gap = share(group, sort) - rival.share(group, sort);
    double pooled = (share(group, sort) * own + rival.share(group, sort) * other) / (own + other);
    double chance = STANDARD_ERRORS * Math.sqrt(pooled * (1 - pooled) * (1 / own + 1 / other));
    double usual = rival.share(group, sort);
    double unexplained =
        share(group, sort)
            - (sort == ReplySort.EMPTY
                ? EmptyReplies.explained(contender, rival.contender, usual)
                : usual);
    // Contenders get the same sequence of requests, so all against none is never a matter of luck.
    return (gap == 1 || unexplained > SMALLEST_GAP + chance)
        && gap * own > NEGLIGIBLE * (double) total;
  }

  private double size(Group group) {
    return (double)
        groups.getOrDefault(group, Map.of()).values().stream().mapToLong(Long::longValue).sum();
  }

  private double share(Group group, ReplySort sort) {
    return (double) groups.getOrDefault(group, Map.of()).getOrDefault(sort, 0L) / size(group);
  }

  private Caveat caveat(UnequalReplies rival, Group group, ReplySort sort) {
    List<RequestFigures> steps = RequestFigures.pooled(contender.trials());
    return CaveatCode.UNEQUAL_REPLIES.about(
        contender.name(),
        "It answered "
            + Amounts.percent(share(group, sort))
            + " of the requests"
            + (group.step() < steps.size() ? " for " + steps.get(group.step()).name() : "")
            + (group.recorded() == ReplySort.FULL
                ? ""
                : " that were recorded with " + group.recorded().phrase())
            + " with "
            + sort.phrase()
            + ", and "
            + rival.contender.name()
            + " did so for "
            + Amounts.percent(rival.share(group, sort))
            + ", so they did different work. "
            + (sort == ReplySort.EMPTY
                ? "Give both the same data, or rank them on that with --primary empty_rate."
                : "Send requests that both answer alike."));
  }
}
