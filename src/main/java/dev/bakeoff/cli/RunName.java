package dev.bakeoff.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Run;
import dev.bakeoff.report.Titles;
import dev.bakeoff.text.ShortNames;
import dev.bakeoff.text.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a list calls a run.
 *
 * @param head its title, or else its arguments in brief
 * @param parts its arguments in full, its flags, and its folder unless that is the current one
 * @param usual what follows the head if no other run has that
 */
record RunName(String head, List<String> parts, String usual) {
  static RunName of(Run run, @Nullable String folder, int room) {
    List<String> arguments = ShownCommand.typed(run, false);
    List<String> rest = new ArrayList<>(ShownCommand.typed(run, true));
    if (folder != null && !Path.of(folder).equals(Path.of("").toAbsolutePath())) {
      rest.add(Text.printable("in " + folder));
    }
    List<String> parts = Stream.concat(arguments.stream(), rest.stream()).toList();
    if (arguments.isEmpty() || run.study().title() != null) {
      return new RunName(Text.cut(Titles.of(run), room), parts, "");
    }
    // Contenders often differ only late, so each is shortened by itself.
    int each = room / Math.min(2, arguments.size()) - 1;
    String head = String.join(" ", arguments);
    if (Text.width(head) > room) {
      head = Text.cut(String.join(" ", ShortNames.of(arguments, each)), room);
    }
    return new RunName(head, parts, String.join(" ", rest));
  }

  /** What follows its head in a list. Runs with one head show what they do not all share. */
  String tailAmong(List<RunName> all, int columns) {
    List<RunName> alike = all.stream().filter(each -> each.head.equals(head)).distinct().toList();
    List<String> tails = alike.stream().map(each -> each.unlike(alike)).toList();
    return alike.size() == 1
        ? Text.cut(usual, columns)
        : requireNonNull(ShortNames.byName(tails, columns).get(unlike(alike)));
  }

  private String unlike(List<RunName> others) {
    return parts.stream()
        .filter(part -> !others.stream().allMatch(other -> other.parts.contains(part)))
        .collect(joining(" "));
  }
}
