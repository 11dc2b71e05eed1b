package dev.bakeoff.stats;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The stacks of a baseline and a contender in one table, where a function has one frame for both.
 * Functions pair by name, and one that was renamed, inlined or extracted is not taken for a change.
 */
final class PairedStacks {
  /** A renamed function takes about as long as before: within this factor. */
  private static final double ALIKE = 2;

  private final Shares shares;
  private final Map<Frame, List<Frame>> replaced = new HashMap<>();
  private Map<List<Frame>, Times> stacks = new LinkedHashMap<>();

  /** The time in each function with all that it calls. */
  private final Map<Frame, Times> inclusive = new LinkedHashMap<>();

  /** The two lists have a profile for each batch. */
  PairedStacks(List<Profile> baseline, List<Profile> contender, Shift logRatio) {
    int batches = baseline.size();
    for (int i = 0; i < batches; i++) {
      int batch = i;
      contender
          .get(i)
          .seconds()
          .forEach((stack, time) -> timesOf(stack, batches).contender()[batch] += time);
      baseline
          .get(i)
          .seconds()
          .forEach((stack, time) -> timesOf(stack, batches).baseline()[batch] += time);
    }
    shares =
        new Shares(stacks.values().stream().reduce(Times.none(batches), Times::plus), logRatio);
    rewrite(Map.of());
    pairByNameAndFile();
    // The two may be different files, as with old.py and new.py, or different classes.
    pairLeftovers((gone, added) -> gone.name().equals(added.name()));
    pairLeftovers((gone, added) -> gone.isOwn() && lastWord(gone).equals(lastWord(added)));
    pairRenamed();
    foldInlined();
  }

  Shares shares() {
    return shares;
  }

  Map<List<Frame>, Times> all() {
    return stacks;
  }

  /** The functions whose work this one took over. */
  List<Frame> replacedBy(Frame function) {
    return replaced.getOrDefault(function, List.of());
  }

  Cause.Presence presenceOf(Frame function) {
    Times times = requireNonNull(inclusive.get(function));
    if (times.inBaseline() == 0) {
      return Cause.Presence.NEW;
    }
    return times.inContender() == 0 ? Cause.Presence.GONE : Cause.Presence.BOTH;
  }

  /** The time that each function answers for. */
  Map<Frame, Times> charged() {
    return sumBy(stack -> List.of(stack.get(Frame.answerableIn(stack))));
  }

  /** The time of the stacks, by each of the frames that {@code frames} picks from them. */
  Map<Frame, Times> sumBy(Function<List<Frame>, List<Frame>> frames) {
    Map<Frame, Times> sums = new LinkedHashMap<>();
    stacks.forEach(
        (stack, times) ->
            new LinkedHashSet<>(frames.apply(stack))
                .forEach(frame -> sums.merge(frame, times, Times::plus)));
    return sums;
  }

  private Times timesOf(List<Frame> stack, int batches) {
    return stacks.computeIfAbsent(stack, unused -> Times.none(batches));
  }

  private void rewrite(Map<Frame, Frame> replacements) {
    Map<List<Frame>, Times> rewritten = new LinkedHashMap<>();
    stacks.forEach(
        (stack, times) ->
            rewritten.merge(
                stack.stream().map(frame -> replacements.getOrDefault(frame, frame)).toList(),
                times,
                Times::plus));
    stacks = rewritten;
    inclusive.clear();
    inclusive.putAll(sumBy(stack -> stack));
  }

  /** The frame that stands for both says the most, and is otherwise the contender's. */
  private void pairByNameAndFile() {
    Comparator<Frame> telling =
        Comparator.comparing(Frame::role)
            .thenComparing(frame -> requireNonNull(inclusive.get(frame)).inContender());
    Map<Frame, Frame> replacements = new HashMap<>();
    for (List<Frame> alike :
        inclusive.keySet().stream()
            .collect(Collectors.groupingBy(frame -> List.of(frame.name(), frame.file())))
            .values()) {
      alike.forEach(frame -> replacements.put(frame, Collections.max(alike, telling)));
    }
    rewrite(replacements);
  }

  /** Pairs functions that only one side has, the largest first, and says whether it found any. */
  private boolean pairLeftovers(BiPredicate<Frame, Frame> match) {
    List<Frame> added = new ArrayList<>(only(Cause.Presence.NEW));
    Map<Frame, Frame> replacements = new HashMap<>();
    for (Frame gone : only(Cause.Presence.GONE)) {
      added.stream()
          .filter(frame -> frame.isOwn() == gone.isOwn() && match.test(gone, frame))
          .findFirst()
          .ifPresent(
              frame -> {
                added.remove(frame);
                replacements.put(gone, frame);
                if (!frame.name().equals(gone.name())) {
                  noteReplaced(gone, frame);
                }
              });
    }
    rewrite(replacements);
    return !replacements.isEmpty();
  }

  /** A function may be known by its caller only once that has been paired, so this is repeated. */
  private void pairRenamed() {
    boolean found = true;
    while (found) {
      Map<Frame, Set<Frame>> callers = callers();
      found =
          pairLeftovers(
              (gone, added) ->
                  gone.isOwn()
                      && Math.abs(Math.log(sizeOf(gone) / sizeOf(added))) < Math.log(ALIKE)
                      && sharesCaller(
                          requireNonNull(callers.get(gone)), requireNonNull(callers.get(added))));
    }
  }

  private static boolean sharesCaller(Set<Frame> some, Set<Frame> others) {
    return some.equals(others) || !Collections.disjoint(some, others);
  }

  /**
   * A function that only one side has, and whose callers made up for most of its time, was inlined
   * or extracted. They then answer for it, as they would for a library.
   */
  private void foldInlined() {
    Map<Frame, Times> charged = charged();
    Map<Frame, Frame> replacements = new HashMap<>();
    for (Frame function : inclusive.keySet()) {
      // One that only waits or calls others has no time of its own, and any noise would match that.
      double own = changeOf(Set.of(function), charged);
      if (function.isOwn()
          && presenceOf(function) != Cause.Presence.BOTH
          && Math.abs(own) >= Explanation.LEAST_CHANGE) {
        Set<Frame> heirs = sumBy(stack -> pairedCallerOf(function, stack)).keySet();
        if (changeOf(heirs, charged) / -own > 1 / ALIKE) {
          replacements.put(
              function,
              new Frame(function.name(), function.file(), function.line(), Frame.Role.LIBRARY));
          if (presenceOf(function) == Cause.Presence.GONE) {
            heirs.forEach(heir -> noteReplaced(function, heir));
          }
        }
      }
    }
    rewrite(replacements);
  }

  /** The nearest caller that both sides have, if the stack has the function and such a caller. */
  private List<Frame> pairedCallerOf(Frame function, List<Frame> stack) {
    int caller = Frame.ownBefore(stack, stack.lastIndexOf(function));
    while (caller >= 0 && presenceOf(stack.get(caller)) != Cause.Presence.BOTH) {
      caller = Frame.ownBefore(stack, caller);
    }
    return caller < 0 ? List.of() : List.of(stack.get(caller));
  }

  private double changeOf(Set<Frame> functions, Map<Frame, Times> charged) {
    return functions.stream()
        .flatMap(function -> Stream.ofNullable(charged.get(function)))
        .mapToDouble(shares::change)
        .sum();
  }

  /** For each of the project's functions, the others of them that call it. */
  private Map<Frame, Set<Frame>> callers() {
    Map<Frame, Set<Frame>> callers = new HashMap<>();
    for (List<Frame> stack : stacks.keySet()) {
      List<Frame> own = stack.stream().filter(Frame::isOwn).distinct().toList();
      for (int i = 0; i < own.size(); i++) {
        callers
            .computeIfAbsent(own.get(i), unused -> new HashSet<>())
            .addAll(own.subList(Math.max(0, i - 1), i));
      }
    }
    return callers;
  }

  /** One with next to no time may have been missed by the other side's samples. */
  private List<Frame> only(Cause.Presence presence) {
    return inclusive.keySet().stream()
        .filter(
            frame -> presenceOf(frame) == presence && sizeOf(frame) >= Explanation.LEAST_CHANGE / 2)
        .sorted(Comparator.comparingDouble(this::sizeOf).reversed())
        .toList();
  }

  private double sizeOf(Frame function) {
    Times times = requireNonNull(inclusive.get(function));
    return shares.ofBaseline(times) + shares.ofContender(times);
  }

  private void noteReplaced(Frame gone, Frame heir) {
    replaced.computeIfAbsent(heir, unused -> new ArrayList<>()).add(gone);
  }

  /** Its name without its class, module or namespace. */
  private static String lastWord(Frame function) {
    String name = function.name();
    return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf(':')) + 1);
  }
}
