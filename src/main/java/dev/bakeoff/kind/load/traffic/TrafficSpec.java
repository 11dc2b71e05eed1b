package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.io.table.TableFlags;
import dev.bakeoff.plan.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a contender is to be sent, as the user described it.
 *
 * @param steps empty for a replay
 * @param inOrder whether each user takes the steps in turn; otherwise it draws one by their weights
 * @param replayHosts whose requests in the file are replayed; empty for the usual choice
 * @param variables the definition of each, by its name
 * @param tableFlags how the variables' tables are read
 */
public record TrafficSpec(
    List<Entry> before,
    List<Entry> steps,
    boolean inOrder,
    @Nullable Path replay,
    List<String> replayHosts,
    List<Map.Entry<String, String>> headers,
    Map<String, String> variables,
    TableFlags tableFlags,
    Map<String, String> parameters,
    Path directory) {
  /**
   * A request, with where it was written.
   *
   * @param name what the user calls it, if anything
   */
  public record Entry(
      RequestSpec request, double weight, @Nullable String name, Step.Rules rules, Place place) {}

  public Stream<Entry> entries() {
    return Stream.concat(before.stream(), steps.stream());
  }

  /** Whether it has variables or captures, and so every name in braces must be one. */
  boolean hasValues() {
    return !variables.isEmpty() || !captures().isEmpty();
  }

  /** The names that any step captures. */
  List<String> captures() {
    return entries()
        .flatMap(entry -> entry.rules.captures().stream())
        .map(each -> each.name)
        .toList();
  }

  /** The files that it reads. */
  public List<Path> files() {
    return Stream.of(
            Stream.ofNullable(replay),
            entries().flatMap(entry -> entry.request.files().stream()),
            variables.values().stream()
                .flatMap(definition -> Scope.fileOf(definition).stream())
                .map(directory::resolve))
        .flatMap(files -> files)
        .toList();
  }
}
