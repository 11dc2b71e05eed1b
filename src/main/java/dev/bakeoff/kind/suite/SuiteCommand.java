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
    Harnesses.Entry harness = Harnesses.named(all.get(0));
    int end = all.contains("--") ? all.indexOf("--") : all.size();
    List<String> targets = all.subList(1, end);
    // A command line's flags never get here, but those in a study file's line do.
    for (String target : targets) {
      if (target.startsWith("-")) {
        throw new BadInput(
            target
                + " is no target; put the harness's flags after --, and give Bakeoff's own as"
                + " keys");
      }
    }
    return new SuiteCommand(
        harness, targets, all.subList(Math.min(end + 1, all.size()), all.size()));
  }
}
