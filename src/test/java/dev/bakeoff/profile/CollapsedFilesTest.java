package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.bakeoff.profile.Recorded.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CollapsedFilesTest {
  @TempDir Path dir;
  private final CollapsedFiles files = new CollapsedFiles(name -> "/build/" + name, 0.0004);

  private void add(long pid, String text) throws IOException {
    files.add(Files.writeString(Files.createTempFile(dir, "", ""), text), pid);
  }

  @Test
  void nativeAndJavaFramesAreToldApart() throws IOException {
    add(7, "[a b tid=8];[unknown];a`operator<<;/usr/bin/gzip;java/lang/String.length_[i] 500000\n");

    Recorded sample = files.samples().get(0);
    assertThat(sample.thread()).isEqualTo("a b");
    assertThat(sample.weight()).isEqualTo(0.0005);
    assertThat(sample.stack())
        .containsExactly(
            new Symbol("", "unknown", false),
            new Symbol("/build/a", "operator<<", false),
            new Symbol("/usr/bin/gzip", "", false),
            new Symbol("java/lang/String", "length", true));
  }

  @Test
  void aBriefProcessesOnlySampleStandsForAWholeInterval() throws IOException {
    add(7, "[a tid=7];a`main 100000\n");

    assertThat(files.samples()).extracting(Recorded::weight).containsExactly(0.0004);
  }

  @Test
  void aProcessesFilesAddUpButItsChildsCopyDoesNot() throws IOException {
    add(8, "[tid=7];a`early 1000000000\n");
    add(7, "[a tid=7];a`early 1000000000\n");
    add(7, "[a tid=7];a`late 2000000000\n");

    assertThat(files.samples())
        .extracting(Recorded::pid, Recorded::weight)
        .containsExactly(tuple(7L, 1.0), tuple(7L, 2.0));
  }
}
