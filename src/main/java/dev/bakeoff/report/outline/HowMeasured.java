package dev.bakeoff.report.outline;

import dev.bakeoff.model.Provenance;
import dev.bakeoff.report.block.Block;
import dev.bakeoff.report.block.Block.Paragraph;
import dev.bakeoff.report.block.Exhibit;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.Histograms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The part of a page that says what its figures mean, and where they come from. */
final class HowMeasured {
  private static final String INTERVALS =
      "The intervals of a case's differences hold together 95% of the time. A ±"
          + " is each mean's own 95% interval, which ignores drift.";
  private static final String RATIOS =
      "A difference is a percentage of the baseline's figure, so 20% faster means 20% less time, or"
          + " 20% more throughput. From double or half on it is a factor. It comes from the"
          + " geometric mean of the rounds' ratios.";
  private static final String PERCENTILES =
      " Tables show each latency percentile and maximum over the requests of all trials"
          + " together, while their differences, boxes and time lines use each trial's own value.";

  private HowMeasured() {}

  static List<Block> of(Analysis analysis) {
    Provenance origin = analysis.run().provenance();
    boolean pooled =
        analysis.cases().stream()
            .flatMap(result -> result.metrics().stream())
            .anyMatch(Histograms::isPooled);
    List<Block> blocks = new ArrayList<>();
    blocks.add(new Block.Heading(2, "How this was measured"));
    blocks.add(Paragraph.of(Paragraph.Tone.QUIET, INTERVALS));
    blocks.add(Paragraph.of(Paragraph.Tone.QUIET, RATIOS + (pooled ? PERCENTILES : "")));
    blocks.add(facts(machineAndTools(origin)));
    Map<String, String> hashes = new LinkedHashMap<>(origin.inputs());
    hashes.values().removeIf(hash -> hash.startsWith(Provenance.MASKED));
    if (!hashes.isEmpty()) {
      blocks.add(new Block.Fold("SHA-256 of the input files", List.of(facts(hashes))));
    }
    return blocks;
  }

  private static Map<String, String> machineAndTools(Provenance origin) {
    Map<String, String> facts = new LinkedHashMap<>(origin.machine());
    facts.putAll(origin.tools());
    if (origin.sources().commitText() != null) {
      facts.put("commit", origin.sources().commitText());
    }
    if (!origin.machine().isEmpty()) {
      facts.put("seed", Long.toString(origin.seed()));
      facts.put("run", origin.id());
    }
    return facts;
  }

  private static Block facts(Map<String, String> byName) {
    return new Exhibit.Facts(
        byName.entrySet().stream()
            .map(fact -> new Exhibit.Fact(fact.getKey(), fact.getValue()))
            .toList());
  }
}
