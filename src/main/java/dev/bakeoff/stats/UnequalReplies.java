package dev.bakeoff.stats;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Trial;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the servers that answered like requests with less work than a rival did, as with a 304 or a
 * redirect where the rival sent the page.
 */
public final class UnequalReplies {
  /** The detail of a trial that has its right answers by their sort, a line for each count. */
  public static final String DETAIL = "replies";

  /** A share of one group's replies. A smaller gap moves a figure by less than the usual margin. */
  private static final double SMALLEST_GAP = 0.05;

  /** A share of all replies. As many may be plain errors, unless the user says otherwise. */
  private static final double NEGLIGIBLE = 0.001;

  private static final double STANDARD_ERRORS = 4;

  /**
   * Like requests. Contenders get unequally far through a replay, so only shares inside such a
   * group can be compared.
   *
   * @param step its place among the measured steps
   * @param recorded how a replayed file says that they were answered; FULL if nothing says so
   */
  public record Group(int step, ReplySort recorded) {}

  /** How many right answers of one sort a group had. */
  public record Count(Group group, ReplySort sort, long replies) {}

  private final ContenderResult contender;
  private final Map<Group, Map<ReplySort, Long>> groups = new LinkedHashMap<>();
  private long total;

  private UnequalReplies(ContenderResult contender) {
    this.contender = contender;
    for (Trial trial : contender.trials()) {
      try {
        trial.outcome().details().getOrDefault(DETAIL, "").lines().forEach(this::addLine);
      } catch (RuntimeException e) {
        throw new BadInput(
            "the replies of " + contender.name() + " in round " + trial.round() + " are damaged");
      }
    }
  }

  public static String encode(List<Count> counts) {
    return counts.stream()
        .map(
            each ->
                String.join(
                    " ",
                    Integer.toString(each.group.step),
                    Words.of(each.group.recorded),
                    Words.of(each.sort),
                    Long.toString(each.replies)))
        .collect(joining("\n"));
  }

  private void addLine(String line) {
    String[] words = line.split(" ", -1);
    long replies = Long.parseLong(words[3]);
    groups
        .computeIfAbsent(
            new Group(Integer.parseInt(words[0]), Words.parse(ReplySort.class, words[1])),
            group -> new LinkedHashMap<>())
        .merge(Words.parse(ReplySort.class, words[2]), replies, Long::sum);
    total += replies;
  }

  static List<Caveat> find(List<ContenderResult> contenders) {
    List<UnequalReplies> all = contenders.stream().map(UnequalReplies::new).toList();
    List<Caveat> found = new ArrayList<>();
    all.forEach(own -> own.against(all).ifPresent(found::add));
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
    // Contenders get the same sequence of requests, so all against none is never a matter of luck.
    return (gap == 1 || gap > SMALLEST_GAP + chance) && gap * own > NEGLIGIBLE * (double) total;
  }

  private double size(Group group) {
    return (double)
        groups.getOrDefault(group, Map.of()).values().stream().mapToLong(Long::longValue).sum();
  }

  private double share(Group group, ReplySort sort) {
    return (double) groups.getOrDefault(group, Map.of()).getOrDefault(sort, 0L) / size(group);
  }

  private Caveat caveat(UnequalReplies rival, Group group, ReplySort sort) {
    List<RequestFigures> steps = RequestFigures.of(contender);
    return CaveatCode.UNEQUAL_REPLIES.about(
        contender.name(),
        "It answered "
            + Amounts.percent(share(group, sort))
            + " of the requests"
            + (group.step < steps.size() ? " for " + steps.get(group.step).name() : "")
            + (group.recorded == ReplySort.FULL
                ? ""
                : " that were recorded with " + group.recorded.phrase)
            + " with "
            + sort.phrase
            + ", and "
            + rival.contender.name()
            + " did so for "
            + Amounts.percent(rival.share(group, sort))
            + ", so they did different work. Send requests that both answer alike.");
  }
}
