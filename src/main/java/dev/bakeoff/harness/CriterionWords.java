package dev.bakeoff.harness;

import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The user's words for criterion, sorted into those that choose benchmarks and the others. */
final class CriterionWords {
  private static final Map<String, Set<String>> REFUSED_BY_REASON =
      Map.of(
          "nothing would be measured",
          Set.of("--test", "--list", "--profile-time", "--ignored", "--help", "-h"),
          "the contenders are compared with each other, and not with a baseline",
          Set.of(
              "--baseline",
              "-b",
              "--baseline-lenient",
              "--save-baseline",
              "-s",
              "--load-baseline",
              "--discard-baseline"),
          "Bakeoff chooses a trial's length; --duration sets it",
          Set.of("--quick"),
          "Bakeoff reads what it prints",
          Set.of("--output-format", "--format", "--color", "--colour", "-c"));

  private static final Set<String> WITH_VALUE =
      Set.of(
          "--sample-size",
          "--warm-up-time",
          "--measurement-time",
          "--nresamples",
          "--noise-threshold",
          "--confidence-level",
          "--significance-level",
          "--plotting-backend");

  private final List<String> flags = new ArrayList<>();

  CriterionWords(List<String> words) {
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      REFUSED_BY_REASON.forEach(
          (reason, refused) -> {
            if (refused.contains(nameOf(word))) {
              throw new BadInput(word + " cannot go to criterion, since " + reason);
            }
          });
      // A filter has done its work once the benchmarks are listed.
      if (word.startsWith("-") && !word.equals("--exact") && !word.equals("--bench")) {
        flags.add(word.equals("-n") ? "--noplot" : word);
      }
      if (WITH_VALUE.contains(word) && rest.hasNext()) {
        flags.add(rest.next());
      }
    }
  }

  private static String nameOf(String flag) {
    return flag.replaceFirst("=.*", "");
  }

  /** Criterion refuses a flag that comes twice, so each of the user's takes the place of ours. */
  List<String> over(List<String> ours) {
    List<String> all = new ArrayList<>(flags);
    List<String> given = flags.stream().map(CriterionWords::nameOf).toList();
    ours.stream().filter(flag -> !given.contains(nameOf(flag))).forEach(all::add);
    return all;
  }
}
