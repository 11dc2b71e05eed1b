package dev.bakeoff.stats.bisection;

import dev.bakeoff.model.History;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Narrows the change in one history down to its commits, and goes on into the merges among those.
 */
final class Search {
  /**
   * A span is followed only while it holds this share of the change that no culprit explains. So
   * every step of a few is found, however small, while a creep is given up after seven races.
   */
  private static final double LEAST_SHARE = 1.0 / 6;

  private final List<History> histories;
  private final int caseIndex;
  private final Map<String, String> broken;
  private final List<Span> open = new ArrayList<>();
  private final List<Span> closed = new ArrayList<>();
  private final List<Culprit> culprits = new ArrayList<>();

  /** By the id of each merge among the culprits, the searches of its branches. */
  private final Map<String, List<Search>> branches = new LinkedHashMap<>();

  /** {@code broken} is shared by all of a bisection's searches, which add to it. */
  Search(Span whole, List<History> histories, int caseIndex, Map<String, String> broken) {
    this.histories = histories;
    this.caseIndex = caseIndex;
    this.broken = broken;
    open.add(whole);
  }

  void accept(RaceResult race) {
    branches.values().forEach(each -> each.forEach(branch -> branch.accept(race)));
    List<String> commits = race.commits();
    for (Span span : List.copyOf(open)) {
      List<String> ids = span.history().ids().subList(span.from(), span.to() + 1);
      List<Integer> places = commits.stream().map(id -> span.from() + ids.indexOf(id)).toList();
      if (ids.containsAll(commits)
          && places.get(0) == span.from()
          && places.get(places.size() - 1) == span.to()) {
        if (race.counts()) {
          split(span, race, places);
        } else {
          stepAround(span, race);
        }
      }
    }
  }

  private void split(Span span, RaceResult race, List<Integer> places) {
    open.remove(span);
    boolean confirms = span.leg() != null && places.size() == 2;
    for (int i = 0; i < race.legs().size(); i++) {
      Leg leg = race.legs().get(i);
      Span part = new Span(span.history(), places.get(i), places.get(i + 1), leg);
      if (leg.state() == Leg.State.CHANGED && !confirms) {
        open.add(part);
      } else if (leg.state() == Leg.State.CHANGED && part.size() * span.size() > 0) {
        blame(new Culprit(part, race, List.of()));
      } else {
        closed.add(part);
      }
    }
  }

  private void blame(Culprit culprit) {
    culprits.add(culprit);
    History.Entry commit = culprit.span().newer();
    if (commit.merge() && culprit.span().suspects().size() == 1) {
      branches.put(
          commit.id(),
          branchesOf(commit.id())
              .filter(branch -> branch.commits().size() > 1)
              .map(
                  branch ->
                      new Search(
                          new Span(branch, 0, branch.commits().size() - 1, null),
                          histories,
                          caseIndex,
                          broken))
              .toList());
    }
  }

  private Stream<History> branchesOf(String merge) {
    return histories.stream().skip(1).filter(each -> each.name().equals(merge));
  }

  private void stepAround(Span span, RaceResult race) {
    int from = span.from() + (race.broken().containsKey(span.older().id()) ? 1 : 0);
    int to = span.to() - (race.broken().containsKey(span.newer().id()) ? 1 : 0);
    if (span.leg() == null) {
      // A branch's ends have yet to work, so a broken one gives way to its neighbour.
      open.remove(span);
      if (from < to) {
        open.add(new Span(span.history(), from, to, null));
      }
    } else if (from != span.from() || to != span.to()) {
      // An end that worked before has failed, so the fault is not in any commit.
      return;
    }
    broken.putAll(race.broken());
  }

  /** What is still to do, the largest change first. */
  List<Task> tasks() {
    List<Task> tasks = new ArrayList<>();
    followed().forEach(span -> tasks.add(taskFor(span)));
    for (Culprit culprit : culprits) {
      Span span = culprit.span();
      List<Search> inside = branches.get(span.newer().id());
      if (inside != null && branchesOf(span.newer().id()).findAny().isEmpty()) {
        tasks.add(
            new Task(Task.Kind.ENTER_MERGE, caseIndex, List.of(span.older(), span.newer()), 1));
      } else if (inside != null) {
        inside.forEach(branch -> tasks.addAll(branch.tasks()));
      }
    }
    return tasks;
  }

  private List<Span> followed() {
    double unexplained =
        open.stream().mapToDouble(span -> Math.abs(span.size())).sum()
            + Math.abs(closed.stream().mapToDouble(Span::size).sum());
    return open.stream()
        .filter(span -> Math.abs(span.size()) >= LEAST_SHARE * unexplained)
        .sorted(Comparator.comparing(span -> -Math.abs(span.size())))
        .toList();
  }

  private Task taskFor(Span span) {
    Optional<Integer> middle = span.leg() == null ? Optional.empty() : middleOf(span);
    Task.Kind kind =
        span.leg() == null
            ? Task.Kind.COMPARE_ENDS
            : middle.isPresent() ? Task.Kind.SPLIT : Task.Kind.CONFIRM;
    return new Task(
        kind,
        caseIndex,
        Stream.of(Optional.of(span.from()), middle, Optional.of(span.to()))
            .flatMap(Optional::stream)
            .map(span.history().commits()::get)
            .toList(),
        span.suspects().size());
  }

  /** The middle of the longest run of untried commits, since broken ones tend to come together. */
  private Optional<Integer> middleOf(Span span) {
    int longest = 1;
    Integer middle = null;
    int lastTried = span.from();
    for (int place = span.from() + 1; place <= span.to(); place++) {
      if (place == span.to() || broken.containsKey(span.history().commits().get(place).id())) {
        if (place - lastTried > longest) {
          longest = place - lastTried;
          middle = (lastTried + place) / 2;
        }
        lastTried = place;
      }
    }
    return Optional.ofNullable(middle);
  }

  /**
   * Oldest first. A merge gives way to its branch's culprits if those explain most of its change.
   */
  List<Culprit> culprits() {
    List<Culprit> all = new ArrayList<>();
    for (Culprit culprit :
        culprits.stream().sorted(Comparator.comparing(each -> each.span().from())).toList()) {
      History.Entry commit = culprit.span().newer();
      List<Culprit> inside =
          branches.getOrDefault(commit.id(), List.of()).stream()
              .flatMap(branch -> branch.culprits().stream())
              .map(each -> each.mergedBy(commit))
              .toList();
      double share =
          inside.stream().mapToDouble(each -> each.span().size()).sum() / culprit.span().size();
      all.addAll(share >= 0.5 ? inside : List.of(culprit));
    }
    return all;
  }

  /** The spans, its branches' too, that surely hold a change and have yet to be narrowed. */
  List<Span> unfinished() {
    return Stream.concat(
            followed().stream(),
            branches.values().stream()
                .flatMap(List::stream)
                .flatMap(branch -> branch.unfinished().stream()))
        .toList();
  }

  /** The spans of its own history that will not be narrowed, the oldest first. */
  List<Span> rest() {
    List<Span> rest = new ArrayList<>(open);
    rest.removeAll(followed());
    rest.addAll(closed);
    rest.sort(Comparator.comparing(Span::from));
    return rest;
  }
}
