package dev.bakeoff.stats;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.Frame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the functions whose time clearly changed. */
final class Causes {
  /** A callee or a caller is named with a function if it has this much of its change. */
  private static final double MOST = 0.6;

  private final PairedStacks stacks;
  private final Shares shares;
  private final Map<Frame, Times> charged;
  private final Map<Frame, Cause> clear = new LinkedHashMap<>();

  Causes(PairedStacks stacks) {
    this.stacks = stacks;
    shares = stacks.shares();
    charged = stacks.charged();
    charged.entrySet().stream()
        .filter(entry -> isClear(entry.getValue()))
        .sorted(Comparator.comparingDouble(entry -> -Math.abs(shares.change(entry.getValue()))))
        .forEach(entry -> clear.put(entry.getKey(), cause(entry.getKey(), entry.getValue())));
  }

  Explanation explain(Comparison whole) {
    Times rest =
        charged.entrySet().stream()
            .filter(entry -> !clear.containsKey(entry.getKey()))
            .map(Map.Entry::getValue)
            .reduce(Times.none(shares.all().baseline().length), Times::plus);
    return new Explanation(
        whole,
        List.copyOf(clear.values()),
        shares.change(rest),
        shares.interval(rest),
        boxes(List.copyOf(stacks.all().entrySet()), 0),
        null);
  }

  /**
   * Whether every change is known to a percent, or to a small part of the largest. It does not ask
   * whether one is clear, since stopping for that would favour chance.
   */
  boolean arePrecise() {
    double largest =
        charged.values().stream().mapToDouble(it -> Math.abs(shares.change(it))).max().orElse(0);
    double enough = Math.max(0.01, largest / 4);
    return charged.values().stream()
        .filter(times -> shares.ofBaseline(times) + shares.ofContender(times) > enough)
        .allMatch(times -> shares.samplingReach(times) <= enough);
  }

  private boolean isClear(Times times) {
    return Math.abs(shares.change(times)) >= Explanation.LEAST_CHANGE
        && !shares.interval(times).contains(0);
  }

  private Cause cause(Frame function, Times times) {
    Frame caller =
        withMostOf(
            function,
            (stack, place) -> {
              int own = Frame.ownBefore(stack, stack.indexOf(function));
              return own < 0 ? List.of() : List.of(stack.get(own));
            });
    Frame callee = withMostOf(function, (stack, place) -> stack.subList(place + 1, stack.size()));
    boolean waits = function.equals(Frame.WAITING);
    return new Cause(
        function,
        shares.change(times),
        shares.interval(times),
        waits ? Cause.Presence.BOTH : stacks.presenceOf(function),
        waits ? caller : callee,
        waits ? null : caller,
        stacks.replacedBy(function));
  }

  /**
   * The frame that has most of a function's change, of those that {@code frames} picks from the
   * stacks that it answers for. An outer frame is preferred, since that is the one which it calls.
   */
  private @Nullable Frame withMostOf(
      Frame function, BiFunction<List<Frame>, Integer, List<Frame>> frames) {
    double change = shares.change(requireNonNull(charged.get(function)));
    Map<Frame, Times> parts =
        stacks.sumBy(
            stack -> {
              int place = Frame.answerableIn(stack);
              return stack.get(place).equals(function) ? frames.apply(stack, place) : List.of();
            });
    return parts.entrySet().stream()
        .filter(part -> shares.change(part.getValue()) / change >= MOST && isClear(part.getValue()))
        .filter(part -> !standsInForOwnTime(part.getKey(), part.getValue(), change))
        .max(
            Comparator.comparingDouble(
                part -> shares.ofBaseline(part.getValue()) + shares.ofContender(part.getValue())))
        .map(Map.Entry::getKey)
        .orElse(null);
  }

  /** A callee that changed far more than the function did has only traded work with the rest. */
  private boolean standsInForOwnTime(Frame frame, Times part, double change) {
    return !frame.isOwn() && shares.change(part) / change > 1 / MOST;
  }

  /** The boxes at one depth of these stacks, which agree up to it. */
  private List<StackChange> boxes(List<Map.Entry<List<Frame>, Times>> below, int depth) {
    Map<Frame, List<Map.Entry<List<Frame>, Times>>> byFrame =
        below.stream()
            .filter(stack -> stack.getKey().size() > depth)
            .collect(
                Collectors.groupingBy(
                    stack -> stack.getKey().get(depth), LinkedHashMap::new, Collectors.toList()));
    List<StackChange> boxes = new ArrayList<>();
    byFrame.forEach(
        (frame, inside) -> {
          double own =
              inside.stream()
                  .filter(stack -> Frame.answerableIn(stack.getKey()) == depth)
                  .mapToDouble(stack -> shares.change(stack.getValue()))
                  .sum();
          Cause cause = clear.get(frame);
          boxes.add(
              new StackChange(
                  frame,
                  inside.stream().mapToDouble(it -> shares.ofBaseline(it.getValue())).sum(),
                  inside.stream().mapToDouble(it -> shares.ofContender(it.getValue())).sum(),
                  cause != null && own * cause.change() > 0 ? cause : null,
                  boxes(inside, depth + 1)));
        });
    boxes.sort(Comparator.comparing(box -> box.frame().name()));
    return boxes;
  }
}
