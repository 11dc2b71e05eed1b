package dev.bakeoff.journal;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Names causes of YAML errors that are hard to see in an editor. */
public final class YamlErrors {
  private YamlErrors() {}

  /** The cause and its remedy, if the lines that the parser points to show one. */
  public static Optional<String> hiddenCause(MarkedYAMLException error) {
    String lines =
        Stream.of(error.getContextMark(), error.getProblemMark())
            .filter(Objects::nonNull)
            .map(mark -> mark.get_snippet(0, 200))
            .collect(Collectors.joining("\n"));
    if (lines.contains(":\u00A0") || lines.lines().anyMatch(line -> line.matches(" *-?\u00A0.*"))) {
      return Optional.of("a no-break space (U+00A0) stands where YAML needs a space; retype it");
    }
    if (lines.lines().anyMatch(line -> line.matches(" *\t.*"))) {
      return Optional.of("YAML cannot be indented with tabs; use spaces");
    }
    return lines.contains("```")
        ? Optional.of("this is a Markdown code fence; remove the lines with ```")
        : Optional.empty();
  }
}
