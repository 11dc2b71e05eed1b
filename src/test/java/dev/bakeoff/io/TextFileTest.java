package dev.bakeoff.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkNamesTheEncodingAndIsNoPartOfTheText(String encoding) throws IOException {
    Path file = Files.writeString(dir.resolve("a"), "\uFEFFZoë", Charset.forName(encoding));
    assertThat(new TextFile(file, null).read()).isEqualTo("Zoë");
    assertThat(new TextFile(file, ISO_8859_1).read()).isEqualTo("Zoë");
  }

  @Test
  void badBytesAreRefusedAtTheirPlace() throws IOException {
    Path file = Files.writeString(dir.resolve("a"), "a real \uFFFD is text\n", UTF_8);
    Files.writeString(file, "Zoë", ISO_8859_1, StandardOpenOption.APPEND);
    assertThatThrownBy(() -> new TextFile(file, null).read())
        .hasMessage(file + ":2:3: this is not UTF-8 text; save it as UTF-8");
  }

  @Test
  void aLimitAppliesToWhatIsUnzipped() throws IOException {
    Path file = dir.resolve("a.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(new byte[100_000]);
    }
    assertThat(new TextFile(file, null).exceeds(99_999)).isTrue();
    assertThat(new TextFile(file, null).exceeds(100_000)).isFalse();
  }
}
