package dev.bakeoff.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ExportFileTest {
  @Test
  @EnabledOnOs(OS.LINUX)
  void anOpenStreamIsAppendedToEvenThroughALink(@TempDir Path dir) throws IOException {
    Path log = Files.writeString(dir.resolve("log"), "old\n");
    Process holder =
        new ProcessBuilder("cat")
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
            .start();
    try {
      Path stream = Path.of("/proc/" + holder.pid() + "/fd/1");
      ExportFile.write(stream, "one\n".getBytes(UTF_8));
      ExportFile.write(
          Files.createSymbolicLink(dir.resolve("link"), stream), "two\n".getBytes(UTF_8));
    } finally {
      holder.destroy();
    }
    assertThat(log).hasContent("old\none\ntwo\n");
  }
}
