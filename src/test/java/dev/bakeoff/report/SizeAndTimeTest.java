package dev.bakeoff.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Status;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.testing.Rendered;
import dev.bakeoff.testing.Runs;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** What the reports of formats lead with. */
class SizeAndTimeTest {
  private static final Metric SIZE =
      new Metric("size", "B", Metric.Better.LOWER, true).with(Metric.Trait.PARETO_SIZE);
  private static final Metric TIME =
      Metric.seconds("round_trip_time").with(Metric.Trait.PARETO_TIME);

  private static Runs formats() {
    return Runs.of(TIME).kind("formats").also(Metric.RECORDS, 200);
  }

  private static Runs codec(Runs runs, String name, int bytes, double seconds) {
    return runs.also(SIZE, bytes).contender(name, seconds, seconds, seconds, seconds);
  }

  private static Runs two() {
    return codec(codec(formats(), "jackson", 10_000, 0.004), "protobuf", 6_100, 0.005);
  }

  private static String markdown(Runs runs) {
    return Rendered.export("--export-markdown", runs.analysis()).replace("\\", "");
  }

  private static List<String> charts(Analysis analysis) {
    return Pattern.compile("application/json\">\\{\"type\":\"(\\w+)")
        .matcher(Rendered.page(analysis))
        .results()
        .map(found -> found.group(1))
        .toList();
  }

  @Test
  void theTableGivesSizeAndTimeForTheFileAndForARecord() {
    assertThat(markdown(two().rejected("avro", Status.FAILED, "it broke")))
        .contains("| size | size/record | time/record |", "| 6,100 B | 30.5 B | 25.0 µs |")
        .contains("are the 200 items", "divide size and round_trip_time");
  }

  @Test
  void runsOfDifferentDataAreNotDividedByOneCount() {
    assertThat(markdown(codec(two().also(Metric.RECORDS, 300), "avro", 9, 1)))
        .doesNotContain("record");
  }

  @Test
  void sizesAloneHaveNoTimeForARecordAndNoAdviceOnTime() {
    Runs sizes = Runs.of(SIZE).kind("formats").also(Metric.RECORDS, 4);
    assertThat(markdown(sizes.contender("jackson", 100).contender("protobuf", 50)))
        .contains("| 50 B | 12.5 B |")
        .doesNotContain("time/record", "generated");
    assertThat(charts(sizes.analysis())).containsExactly("bars");
  }

  @Test
  void aReleasedJournalHasMeaningsButNoFiguresForARecord() {
    Path journal = Path.of("src/test/resources/journals/0.1.0/formats.jsonl");
    assertThat(Rendered.page(Analysis.of(JournalReader.read(journal))))
        .contains("<dt>round_trip_time</dt><dd>encode_time plus decode_time.</dd>")
        .doesNotContain("/record<", "The records are", "<dt>write_time");
  }

  @Test
  void aCommandsOwnMetricsAreNotTakenForThoseOfFormats() {
    Runs runs = Runs.ofCommands().also(Metric.bytes("size"), 9).also(Metric.count("records"), 3);
    runs.also(Metric.seconds("write_time"), 1);
    assertThat(Rendered.page(runs.contender("protobuf", 1, 1, 1).analysis()))
        .contains("<dt>wall_time</dt>", ">records</th>")
        .doesNotContain("<dt>size</dt>", "/record<", "generated");
  }

  @Test
  void onlyGeneratedCodeIsSaidToHoldClasses() {
    Runs runs = codec(formats().also(Metric.APPLICATION_TIME, 0.004), "jackson", 900, 0.004);
    codec(runs.also(Metric.APPLICATION_TIME, 0.008), "protobuf-dynamic", 500, 0.008);
    runs.also(Metric.APPLICATION_TIME, 0.001).also(Metric.WRITE_TIME, 0.0004);
    assertThat(markdown(codec(runs, "avro-generated", 400, 0.003)))
        .containsPattern("`jackson` \\| `maps` \\| 4 ms ± 0 \\| 20(.0)? µs")
        .containsPattern("`protobuf-dynamic` \\| `maps` \\| 8 ms")
        .containsPattern(
            "`avro-generated` \\| `classes` \\| 1 ms ± 0 \\| 5(.00)? µs \\| 4.0× faster")
        .contains("add protobuf-generated to --codecs");
  }

  @Test
  void theSentenceGivesTheSizeBesideTheTime() {
    assertThat(Sentences.verdict(two().result()))
        .startsWith("protobuf is 25% slower than jackson in round_trip_time")
        .endsWith(", and 39% smaller.");
    assertThat(Sentences.verdict(codec(two(), "avro+zstd", 1_000, 0.012).result()))
        .contains(" The smallest is avro+zstd: it is 3.0× slower than jackson")
        .endsWith(", and 10× smaller.");
    assertThat(Sentences.verdict(codec(two(), "avro", 6_100, 0.002).result()))
        .startsWith("avro is best: it is 2.0× faster than jackson")
        .endsWith(", and 39% smaller. The smallest is avro.");
    assertThat(Sentences.verdict(codec(codec(formats(), "a", 9, 1), "b", 9, 3).result()))
        .endsWith(", and the same size.");
  }

  @Test
  void theSmallestIsNotDescribedTwice() {
    assertThat(Sentences.verdict(codec(two(), "avro", 9_000, 0.012).result()))
        .containsOnlyOnce("25% slower")
        .endsWith(" The smallest is protobuf.");
  }

  @Test
  void aRecordsTimeAndTheChartFollowTheTimeThatDecides() {
    Runs runs = Runs.of(Metric.APPLICATION_TIME).also(Metric.RECORDS, 200).also(TIME, 1);
    codec(codec(codec(runs, "a", 30, 0.005), "b", 20, 0.006), "c", 10, 0.007);
    assertThat(Rendered.page(runs.analysis()))
        .contains(">25.0 µs<", "size against application_time");
  }

  @Test
  void eachChartAnswersAQuestionOfItsOwn() {
    Runs runs = two().also(Metric.seconds("encode_time"), 0.001);
    assertThat(charts(runs.analysis())).containsExactly("ratios", "timeline");
    assertThat(charts(codec(runs, "avro", 5_000, 0.006).analysis()))
        .containsExactly("pareto", "ratios", "timeline");
    double[] many = new double[300];
    Arrays.fill(many, 1);
    assertThat(charts(Runs.ofCommands().contender("a", many).analysis()))
        .containsExactly("boxes", "timeline");
  }
}
