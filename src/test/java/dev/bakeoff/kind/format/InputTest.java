package dev.bakeoff.kind.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bakeoff.io.Json;
import dev.bakeoff.kind.format.input.Documents;
import dev.bakeoff.kind.format.input.Reading;
import dev.bakeoff.kind.format.input.Source;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.text.BadInput;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class InputTest {
  private static final String CSV = "id,name,price\n1,Zoë,1.5\n2,Bo,\n";
  private static final String RECORDS =
      "[{\"id\":1,\"name\":\"Zoë\",\"price\":1.5},{\"id\":2,\"name\":\"Bo\",\"price\":null}]";

  @TempDir Path dir;
  private Source source;

  private String read(String name, byte[] bytes) throws IOException {
    source = new Source(name);
    return Json.line(
        Documents.read(Files.write(dir.resolve(name), bytes), source, Reading.AUTOMATIC));
  }

  private String read(String name, String text) throws IOException {
    return read(name, text.getBytes(UTF_8));
  }

  @Test
  void bareNumbersAreLinesLikeAnyOthers() throws IOException {
    assertThat(read("n.jsonl", "1\n2.5\r\n3\n")).isEqualTo("[1,2.5,3]");
    assertThatThrownBy(() -> read("n.jsonl", "1\n2 3\n")).hasMessageContaining("2:3: more follows");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        CSV,
        "\uFEFFid,name,price\r\n1,Zoë,1.5\r\n2,Bo,\r\n",
        "id;name;price\n1;Zoë;1,5\n2;Bo;",
        "sep=;\nid;name;price\n1;Zoë;1,5\n2;Bo;",
        "Prices,,\n\nid,name,price\n,,\n1,Zoë,1.5\n\n2,Bo,\n",
        "id\tname\tprice\t\n1\tZoë\t1.5\t\n2\tBo\t\t\n",
        RECORDS,
        "{\"id\":1,\"name\":\"Zoë\",\"price\":1.5}\n\n{\"id\":2,\"name\":\"Bo\",\"price\":null}",
        "- {id: 1, name: Zoë, price: 1.5}\n- id: 2\n  name: Bo\n  price:\n"
      })
  void filesAsPeopleSaveThemGiveTheCleanResult(String text) throws IOException {
    assertThat(read("data", text)).isEqualTo(RECORDS);
  }

  @Test
  void utf16AndGzipAreUndone() throws IOException {
    ByteArrayOutputStream zipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(zipped)) {
      out.write(CSV.getBytes(StandardCharsets.UTF_16));
    }
    assertThat(read("a.csv.gz", zipped.toByteArray())).isEqualTo(RECORDS);
    assertThat(read("a.json", ("\uFEFF" + RECORDS).getBytes(StandardCharsets.UTF_16LE)))
        .isEqualTo(RECORDS);
  }

  @Test
  void typingLosesNothing() throws IOException {
    assertThat(read("a.csv", "a,b,c,d,e\n007,NO,1.10,1e5,true\n8,SE,1.9,2,false\n"))
        .startsWith("[{\"a\":\"007\",\"b\":\"NO\",\"c\":\"1.10\",\"d\":\"1e5\",\"e\":true}");
    assertThat(read("a.yaml", "base: &b {c: NO, d: 2001-01-01}\nmore: {<<: *b, d: 007}\n"))
        .endsWith("\"more\":{\"c\":\"NO\",\"d\":\"007\"}}");
  }

  @Test
  void lostDigitsAreReportedOnlyWhenTheyAreLost() throws IOException {
    read("a.json", "[-65.613616999999977, 0.1]");
    assertThat(source.caveats()).isEmpty();
    read("a.json", "[0.12345678901234567890123]");
    assertThat(source.caveats()).extracting(Caveat::code).containsExactly("lost_digits");
  }

  static Stream<Arguments> malformed() {
    return Stream.of(
        Arguments.of("a.json", "{\n \"a\": tru}", "a.json:2:"),
        Arguments.of("a.json", "[1e999]", "too large"),
        Arguments.of("a.json", "[".repeat(100_000), "a.json:1:501: nested"),
        Arguments.of("a.json", " ", "empty"),
        Arguments.of("a.avro", "Obj\1\4\26avro.schemaþ\1", "a.avro is an Avro container"),
        Arguments.of("data", "PAR1\25\4\25à", "data is a Parquet file"),
        Arguments.of("a.json.zst", "(µ/ý$\7", "a.json.zst is compressed with zstd"),
        Arguments.of("a.tar", "a.csv" + "\0".repeat(252) + "ustar  \0", "is a tar archive"),
        Arguments.of("a.pb", "\10\1\22\3a,b", "a.pb is binary data"),
        Arguments.of("a.msgpack", "\201¡a\1", "a.msgpack is binary data"),
        Arguments.of("a.csv", "a,b\n1,2\n3\n", "a.csv:3:2: this row has 1 cell"),
        Arguments.of("a.csv", "a,b\n1,\"2\n3,4\n", "a.csv:2:2: the quote"),
        Arguments.of("a.csv", "a,b\n1,2\n\"x\"y,2\n", "a.csv:3:1"),
        Arguments.of("a.csv", "a;b\nx;1,234\n", "--decimal"),
        Arguments.of("a.csv", "a,a\nx,y\n", "twice"),
        Arguments.of("a.csv", "a,b\nx,é\n", "a.csv:2:3: this is not UTF-8"),
        Arguments.of(
            "a.csv",
            "a,b\n" + "x,y\n".repeat(50_000) + "x,é\n",
            "a.csv:50002:3: this is not UTF-8"),
        Arguments.of("a.yaml", "a: [1\nb: 2", "a.yaml:2:2"),
        Arguments.of("a.yaml", "a: &a [*a]", "alias"),
        Arguments.of(
            "a.yaml",
            "a0: &a0 [x]\n"
                + IntStream.range(1, 40)
                    .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1))
                    .collect(joining()),
            "aliases expand"));
  }

  @ParameterizedTest
  @MethodSource("malformed")
  void malformedInputIsNamedWithItsPlace(String name, String text, String message) {
    assertThatThrownBy(() -> read(name, text.getBytes(ISO_8859_1)))
        .isInstanceOf(BadInput.class)
        .hasMessageContaining(message);
  }
}
