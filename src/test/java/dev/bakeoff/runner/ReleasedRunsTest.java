package dev.bakeoff.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bakeoff.journal.Journal;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Run;
import dev.bakeoff.report.Display;
import dev.bakeoff.report.export.Export;
import dev.bakeoff.shard.Shards;
import dev.bakeoff.stats.Analysis;
import dev.bakeoff.stats.Likeness;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Release 0.1.0 wrote these journals, and figures.json is from its summaries of them. */
class ReleasedRunsTest {
  private static final Path SAMPLES = Path.of("src/test/resources/journals/0.1.0");
  private static final ObjectMapper JSON = new ObjectMapper();

  private static Run sample(String name) {
    return JournalReader.read(SAMPLES.resolve(name + ".jsonl"));
  }

  private static void assertFigures(String name, Run run) throws IOException {
    Export summary =
        Export.ALL.stream().filter(each -> each.flag().equals("--summary")).findAny().orElseThrow();
    assertHas(
        JSON.readTree(summary.renderer().apply(Analysis.of(run), Display.PLAIN)),
        JSON.readTree(SAMPLES.resolve("figures.json").toFile()).required(name),
        name);
  }

  private static void assertHas(JsonNode actual, JsonNode expected, String path) {
    if (expected.isObject()) {
      expected
          .fieldNames()
          .forEachRemaining(
              key -> assertHas(actual.path(key), expected.get(key), path + "." + key));
    } else if (expected.isArray()) {
      assertThat(actual.size()).as(path).isEqualTo(expected.size());
      for (int i = 0; i < expected.size(); i++) {
        assertHas(actual.get(i), expected.get(i), path + "." + i);
      }
    } else if (expected.isDouble()) {
      assertThat(actual.asDouble()).as(path).isCloseTo(expected.asDouble(), withinPercentage(1e-7));
    } else {
      assertThat(actual).as(path).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "commands",
        "functions",
        "jmh",
        "formats",
        "services",
        "revisions",
        "secrets",
        "shard-1"
      })
  void aJournalGivesItsFiguresAndSoDoesItsPublishedCopy(String name) throws IOException {
    assertFigures(name, sample(name));
    byte[] copy = Journal.bytesOf(Redaction.of(sample(name)));
    assertFigures(name, JournalReader.read(name, new ByteArrayInputStream(copy)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          jmh     | "duration":"50ms"     | "duration":"0.05s"                  | true
          jmh     | "duration":"50ms"     | "duration":"60ms"                   | false
          formats | "jackson\\nmsgpack" | "jackson"                           | true
          shard-1 | "same-output":"exact" | "same-output":"true"                | true
          shard-1 | "order":"rounds"      | "order":"rounds","ignore-failure":"" | true
          shard-1 | "same-output":"exact" | "same-output":""                    | false
          """)
  void aSettingCountsByItsValueAndNotItsSpelling(
      String name, String written, String other, boolean same) throws IOException {
    String journal = Files.readString(SAMPLES.resolve(name + ".jsonl"));
    assertThat(journal).contains(written);
    byte[] edited = journal.replace(written, other).getBytes(UTF_8);
    Run later = JournalReader.read(name, new ByteArrayInputStream(edited));
    assertThat(Likeness.measuredDifferently(Redaction.of(sample(name)), Redaction.of(later)))
        .hasSize(same ? 0 : 2);
  }

  @Test
  void shardsPool() throws IOException {
    assertFigures(
        "pooled",
        Shards.pool(
            List.of(
                new Shards.Named("1", sample("shard-1")),
                new Shards.Named("2", sample("shard-2")))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"secrets", "services"})
  void whatTheReleaseLetThroughIsNotPublished(String name) {
    Run run = Redaction.of(sample(name));
    StringBuilder published = new StringBuilder(new String(Journal.bytesOf(run), UTF_8));
    for (Export export : Export.ALL) {
      if (!export.flag().equals("--save-plot")) {
        published.append(
            new String(export.renderer().apply(Analysis.of(run), Display.PLAIN), UTF_8));
      }
    }
    // The last two are the digests of the study and of its template.
    for (String value :
        List.of(
            "x7kq", "k9zz", "me:pw4", "AIzaM", "blue-team", "made-up-r", "9b358d9e", "dbeb5371")) {
      assertThat(published.indexOf(value)).as(value).isNegative();
    }
  }
}
