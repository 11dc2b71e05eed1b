package dev.bakeoff.io;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Names causes of YAML errors that are hard to see in an editor. */
public final class YamlErrors {
  private static final Pattern NO_BREAK_SPACE = Pattern.compile("(?m)(:|^ *-?)\u00A0");
  private static final int NEARBY_CHARACTERS = 200;

  private YamlErrors() {}

  /** The cause and its remedy, if the lines that the parser points to show one. */
  public static Optional<String> hiddenCause(MarkedYAMLException error) {
    String lines =
        Stream.of(error.getContextMark(), error.getProblemMark())
            .filter(Objects::nonNull)
            .map(mark -> mark.get_snippet(0, NEARBY_CHARACTERS))
            .collect(Collectors.joining("\n"));
    // Such a line reads as plain text, so the parser may only stumble on the next one.
    if (NO_BREAK_SPACE.matcher(textBefore(error.getProblemMark()) + "\n" + lines).find()) {
      return Optional.of(
          "on this line or just above, a no-break space (U+00A0) stands where YAML needs a space;"
              + " retype it");
    }
    if (lines.lines().anyMatch(line -> line.matches(" *\t.*"))) {
      return Optional.of("YAML cannot be indented with tabs; use spaces");
    }
    return lines.contains("```")
        ? Optional.of("this is a Markdown code fence; remove the lines with ```")
        : Optional.empty();
  }

  private static String textBefore(Mark mark) {
    int length = Math.min(mark.getPointer(), NEARBY_CHARACTERS);
    return new String(mark.getBuffer(), mark.getPointer() - length, length);
  }
}
