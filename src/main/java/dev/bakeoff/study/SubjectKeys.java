package dev.bakeoff.study;

import dev.bakeoff.process.Shell;
import dev.bakeoff.text.Placeholders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a subject that is a line of words, such as {@code go ./... -- -tags fast}. It may be given
 * whole or in parts, each as text or as a list of words.
 */
final class SubjectKeys {
  private static final String TARGETS = "targets";
  private static final String ARGS = "args";
  static final List<String> PARTS = List.of(TARGETS, ARGS);

  private SubjectKeys() {}

  /** The line is spelled as a command line's would be, so that both have one history. */
  static String read(
      Item subject,
      Map<String, Item> section,
      Map<String, Item> own,
      Map<String, String> parameters) {
    List<String> all = new ArrayList<>(words(subject, parameters));
    if (all.isEmpty()) {
      throw subject.error("\"" + subject.key() + "\" has no value");
    }
    // A contender that has a whole line of its own takes no part of the section's.
    boolean whole = all.size() > 1 && own.containsValue(subject);
    Map<String, Item> keys = new HashMap<>(whole ? Map.of() : section);
    keys.putAll(own);
    all.addAll(
        all.contains("--") ? all.indexOf("--") : all.size(), words(keys.get(TARGETS), parameters));
    List<String> args = words(keys.get(ARGS), parameters);
    if (!args.isEmpty() && !all.contains("--") && !args.get(0).equals("--")) {
      all.add("--");
    }
    all.addAll(args);
    return Shell.join(all);
  }

  private static List<String> words(@Nullable Item item, Map<String, String> parameters) {
    if (item == null) {
      return List.of();
    }
    if (item.isList()) {
      return item.texts().stream().map(word -> Placeholders.fill(word, parameters)).toList();
    }
    // A line break is only a space here, as it is in a YAML block that lists a target a line.
    String line = Placeholders.fill(item.text(), parameters).replace('\n', ' ');
    return line.isBlank() ? List.of() : item.as(unused -> Shell.split(line));
  }
}
