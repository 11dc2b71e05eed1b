package dev.bakeoff.report.outline;

import dev.bakeoff.io.Resources;
import dev.bakeoff.model.Metric;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.stats.Analysis;
import java.util.List;
import java.util.stream.Stream;

/**
 * A line on each metric that a page shows. They are looked up by the run's kind and the metric's
 * name, so every journal gets them, and a user's own metric does not get another kind's meaning.
 */
final class Meanings {
  private Meanings() {}

  static List<Block> of(Analysis analysis) {
    String kind = analysis.run().study().kind();
    List<String> shown =
        analysis.cases().stream()
            .flatMap(
                each ->
                    Stream.concat(Stream.of(each.primary()), Display.otherMetrics(each).stream()))
            .map(Metric::name)
            .distinct()
            .toList();
    List<Exhibit.Fact> facts =
        Resources.text(Meanings.class, "meanings.txt")
            .lines()
            .map(line -> line.split(" *\\| ", 3))
            .filter(row -> kind.matches(row[0]))
            .filter(row -> shown.stream().anyMatch(name -> isAmong(name, row[1])))
            .map(row -> new Exhibit.Fact(row[1], row[2]))
            .toList();
    return facts.isEmpty()
        ? List.of()
        : List.of(new Block.Heading(2, "What the metrics mean"), new Exhibit.Facts(facts));
  }

  private static boolean isAmong(String name, String names) {
    return name.matches(names.replace(", ", "|").replace("*", ".*"));
  }
}
