package dev.bakeoff.journal;

import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Bounds the number and the depth of a case's stacks, and keeps all of their time. */
final class RareStacks {
  private static final Frame CALLERS = Frame.library("(other callers)", "");
  private static final Frame FUNCTIONS = Frame.library("(other functions)", "");
  static final int MOST_FRAMES = 128;

  private RareStacks() {}

  /**
   * Keeps this many stacks whole. As many more keep the function that answers for them, with its
   * caller and its callee, and the rest become one. All contenders are treated alike.
   */
  static Profiles shortened(Profiles profiles, int most) {
    Profiles shallow = beyond(most, profiles, RareStacks::essentials);
    return beyond(2 * most, shallow, stack -> List.of(FUNCTIONS));
  }

  private static Profiles beyond(int most, Profiles profiles, UnaryOperator<List<Frame>> shorten) {
    Map<List<Frame>, Double> shares = new LinkedHashMap<>();
    for (Map<Integer, Profile> batch : profiles.batches()) {
      for (Profile profile : batch.values()) {
        double total = profile.total();
        profile.seconds().forEach((stack, time) -> shares.merge(stack, time / total, Double::sum));
      }
    }
    Set<List<Frame>> kept =
        shares.entrySet().stream()
            .filter(entry -> entry.getKey().size() <= MOST_FRAMES)
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(most)
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    return profiles.mapped(
        profile -> profile.mapped(stack -> kept.contains(stack) ? stack : shorten.apply(stack)));
  }

  private static List<Frame> essentials(List<Frame> stack) {
    int place = Frame.answerableIn(stack);
    int caller = Frame.ownBefore(stack, place);
    List<Frame> essentials = new ArrayList<>(List.of(CALLERS));
    if (caller >= 0) {
      essentials.add(stack.get(caller));
    }
    essentials.addAll(stack.subList(place, Math.min(place + 2, stack.size())));
    return essentials.size() < stack.size() ? essentials : stack;
  }
}
