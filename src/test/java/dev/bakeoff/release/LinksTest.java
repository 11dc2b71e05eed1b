package dev.bakeoff.release;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.Links;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinksTest {
  @Test
  void everyLinkOfTheManualLeadsSomewhere() throws IOException {
    assertThat(Links.brokenIn(Path.of("").toAbsolutePath())).isEmpty();
  }

  @Test
  void aMissingPageOrHeadingIsFound(@TempDir Path root) throws IOException {
    Files.createDirectory(root.resolve("examples"));
    Files.writeString(
        Files.createDirectory(root.resolve("docs")).resolve("a.md"),
        "## Going on: `--resume`\n```sh\n# comment [x](code.md)\n```\n[x](#going-on---resume)");
    Files.writeString(
        root.resolve("README.md"), "[x](docs/a.md#comment) [x](b.md) [x](https://example.com)");
    assertThat(Links.brokenIn(root))
        .containsExactly("README.md: docs/a.md#comment", "README.md: b.md");
  }
}
