package dev.bakeoff.kind.suite;

import dev.bakeoff.harness.Harnesses;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import java.util.List;

/**
 * A contender's subject, such as {@code go ./... -- -tags fast}, taken apart.
 *
 * @param words those after {@code --}
 */
record SuiteCommand(Harnesses.Entry harness, List<String> targets, List<String> words) {
  static SuiteCommand parse(String subject) {
    List<String> all = Shell.split(subject);
    if (all.get(0).equals("--")) {
      throw new BadInput("name a harness: " + String.join(", ", Harnesses.names()));
    }
    int end = all.contains("--") ? all.indexOf("--") : all.size();
    return new SuiteCommand(
        Harnesses.named(all.get(0)),
        all.subList(1, end),
        all.subList(Math.min(end + 1, all.size()), all.size()));
  }
}
