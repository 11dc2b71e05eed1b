package dev.bakeoff.kind.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.testing.Studies;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatKindTest {
  @TempDir Path dir;

  private List<String> contenders(String yaml) throws IOException {
    StudyPlan plan = Studies.plan(dir, yaml);
    return plan.study().cases().get(0).contenders().stream()
        .flatMap(each -> plan.study().kind().describe(each).stream())
        .toList();
  }

  @Test
  void eachCodecComesInEachLayoutPlainAndCompressed() throws IOException {
    assertThat(
            contenders(
                "formats: {files: a.json, codecs: avro, layout: [records, table], compress: zstd}"))
        .containsExactly("avro", "avro+zstd", "avro-table", "avro-table+zstd");
  }

  @Test
  void aNamedCodecKeepsItsNameAndItsOwnCompressor() throws IOException {
    assertThat(
            contenders(
                "formats: {files: a.json, compress: gzip}\n"
                    + "contenders: {text: jackson, packed: msgpack+zstd}"))
        .containsExactly("text", "text+gzip", "packed");
  }

  @Test
  void sizesTakeOneRound() throws IOException {
    StudyPlan plan = Studies.plan(dir, "formats: {files: a.json, sizes-only: true, runs: 9}");
    assertThat(plan.rule().maxRounds()).isEqualTo(1);
    assertThat(plan.primary()).isEqualTo("size");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "codecs: jakson|there is no codec",
        "compress: 'zstd:99'|-7 to 22",
        "layout: table, each-record: true|cannot be combined",
        "worker: {jackson: sh}|two codecs are named jackson",
        "primary: wall_time|there is no metric wall_time"
      })
  void whatCouldNeverWorkIsRefusedWhilePlanning(String keys, String message) {
    assertThatThrownBy(() -> Studies.plan(dir, "formats: {files: a.json, " + keys + "}"))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
