package dev.bakeoff.journal.imports;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Node;
import dev.bakeoff.model.Outcome;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The samples of one benchmark in one file.
 *
 * @param group the case that it shares with its rivals in the file; null if it has none
 * @param paired whether its samples are rounds, shared with those rivals
 */
record Series(
    @Nullable Map<String, String> group,
    String name,
    Map<String, String> parameters,
    List<Outcome> samples,
    boolean paired,
    List<Caveat> caveats) {
  static final Metric TIME = Metric.seconds("time");

  static Series alone(String name, Metric metric, DoubleStream values) {
    return new Series(
        null,
        name,
        Map.of(),
        values.mapToObj(value -> Outcome.measured(Map.of(metric, value))).toList(),
        false,
        List.of());
  }

  /**
   * For a file without its samples. {@code figures} has mean and, if known, the others, in {@code
   * factor}s.
   */
  static Series summarised(String name, Metric metric, Node figures, double factor, String remedy) {
    String rest =
        Stream.of("median", "stddev", "min", "max")
            .map(key -> Double.toString(figures.get(key).numberOr(Double.NaN) * factor))
            .collect(joining(","));
    return new Series(
            null,
            name,
            Map.of(),
            List.of(
                Outcome.measured(Map.of(metric, figures.get("mean").number() * factor))
                    .withDetail(Outcome.SUMMARY, rest)),
            false,
            List.of())
        .with(
            Caveat.NO_SAMPLES,
            "The file's samples are missing or cut short, so this is its own summary, and there is"
                + " no verdict. "
                + remedy
                + " saves them.");
  }

  /** The numbers of a list; null unless they are all there. */
  static double @Nullable [] numbers(Node list, int expected) {
    List<Node> items = list.value() instanceof List ? list.items() : List.of();
    boolean whole =
        !items.isEmpty()
            && items.size() >= expected
            && items.stream().allMatch(item -> item.value() instanceof Number);
    return whole ? items.stream().mapToDouble(Node::number).toArray() : null;
  }

  Series with(String code, String message) {
    return new Series(
        group,
        name,
        parameters,
        samples,
        paired,
        Stream.concat(caveats.stream(), Stream.of(Caveat.general(code, message))).toList());
  }

  Series inOneProcess(String remedy) {
    return with(
        Caveat.SINGLE_PROCESS,
        "The samples come from one process, so they are not independent and the intervals are too"
            + " narrow. "
            + remedy);
  }
}
