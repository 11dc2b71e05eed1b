package dev.bakeoff.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.OmitIfEmpty;
import dev.bakeoff.model.Frame;
import dev.bakeoff.model.Profile;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The line with the stacks that {@code --explain} sampled in a case. Each frame and each stack is
 * written once, and then named by its place in its list.
 */
record ProfileLine(
    String type,
    int caseIndex,
    String metric,
    List<Frame> frames,
    List<List<Integer>> stacks,
    List<List<Times>> batches,
    @OmitIfEmpty List<Problem> problems) {
  static final String TYPE = "profile";
  static final int MOST_BYTES = 1 << 20;
  private static final int MOST_STACKS = 3000;

  /** One contender's profile in one batch: for each of these stacks, its time. */
  record Times(int contender, List<Integer> stacks, List<Long> microseconds) {}

  record Problem(int contender, String reason) {}

  /** The rarest stacks are shortened until the line is small enough. */
  static ProfileLine of(int caseIndex, Profiles profiles) {
    for (int stacks = MOST_STACKS; ; stacks = stacks * 2 / 3) {
      ProfileLine line = whole(caseIndex, RareStacks.shortened(profiles, stacks));
      if (stacks == 0 || Json.line(line).getBytes(UTF_8).length < MOST_BYTES) {
        return line;
      }
    }
  }

  private static ProfileLine whole(int caseIndex, Profiles profiles) {
    Map<Frame, Integer> frames = new LinkedHashMap<>();
    Map<List<Integer>, Integer> stacks = new LinkedHashMap<>();
    List<List<Times>> batches = new ArrayList<>();
    for (Map<Integer, Profile> batch : profiles.batches()) {
      List<Times> all = new ArrayList<>();
      batch.forEach(
          (contender, profile) -> {
            Times times = new Times(contender, new ArrayList<>(), new ArrayList<>());
            profile
                .seconds()
                .forEach(
                    (stack, seconds) -> {
                      List<Integer> ids = stack.stream().map(it -> placeIn(frames, it)).toList();
                      times.stacks.add(placeIn(stacks, ids));
                      times.microseconds.add(Math.round(seconds * 1e6));
                    });
            all.add(times);
          });
      batches.add(all);
    }
    List<Problem> problems = new ArrayList<>();
    profiles.problems().forEach((contender, why) -> problems.add(new Problem(contender, why)));
    return new ProfileLine(
        TYPE,
        caseIndex,
        profiles.metric(),
        List.copyOf(frames.keySet()),
        List.copyOf(stacks.keySet()),
        batches,
        problems);
  }

  private static <T> int placeIn(Map<T, Integer> places, T item) {
    return places.computeIfAbsent(item, unused -> places.size());
  }

  /** {@code contenders} are the names in its case's header. */
  Profiles profiles(List<String> contenders) {
    List<List<Frame>> whole =
        stacks.stream().map(ids -> ids.stream().map(id -> at(frames, id)).toList()).toList();
    List<Map<Integer, Profile>> read = new ArrayList<>();
    for (List<Times> batch : batches) {
      Map<Integer, Profile> byContender = new TreeMap<>();
      for (Times times : batch) {
        at(contenders, times.contender);
        Map<List<Frame>, Double> seconds = new LinkedHashMap<>();
        for (int i = 0; i < times.stacks.size(); i++) {
          List<Frame> stack = at(whole, times.stacks.get(i));
          long microseconds = at(times.microseconds, i);
          if (stack.isEmpty() || stack.size() > RareStacks.MOST_FRAMES || microseconds < 0) {
            throw new BadInput("a profile has an empty stack, too deep a one, or a negative time");
          }
          seconds.merge(stack, microseconds / 1e6, Double::sum);
        }
        byContender.put(times.contender, new Profile(seconds));
      }
      read.add(byContender);
    }
    Map<Integer, String> reasons = new TreeMap<>();
    for (Problem problem : problems) {
      at(contenders, problem.contender);
      reasons.put(problem.contender, problem.reason);
    }
    return new Profiles(metric, read, reasons);
  }

  private static <T> T at(List<T> items, int place) {
    if (place < 0 || place >= items.size()) {
      throw new BadInput("a profile names item " + place + " of a list of " + items.size());
    }
    return items.get(place);
  }
}
