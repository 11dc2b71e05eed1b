package dev.bakeoff.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.bakeoff.profile.Recorded.Symbol;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceFilesTest {
  @TempDir Path dir;
  private final TraceFiles files = new TraceFiles(name -> "/build/" + name, 0.0004);

  private void add(long pid, String... traces) throws IOException {
    String text =
        "--- Execution profile ---\nTotal samples       : 3\n\n" + String.join("", traces);
    files.add(Files.writeString(Files.createTempFile(dir, "", ""), text), pid);
  }

  /** The frames begin with the innermost, and end with the thread. */
  private static String trace(long nanos, int count, String... frames) {
    StringBuilder text = new StringBuilder();
    text.append("--- %d ns (7.22%%), %d sample%s\n".formatted(nanos, count, count > 1 ? "s" : ""));
    for (int i = 0; i < frames.length; i++) {
      text.append("  [%2d] %s\n".formatted(i, frames[i]));
    }
    return text + "\n";
  }

  @Test
  void nativeAndJavaFramesAreToldApart() throws IOException {
    add(
        7,
        trace(
            500000,
            1,
            "java.lang.String.length_[i]",
            "/usr/bin/gzip",
            "a`operator<<",
            "[unknown]",
            "[a b tid=8]"));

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
    add(7, trace(100000, 1, "a`main", "[a tid=7]"));

    assertThat(files.samples()).extracting(Recorded::weight).containsExactly(0.0004);
  }

  @Test
  void theFirstFunctionIsNotShortChanged() throws IOException {
    add(7, trace(500000, 2, "a`first", "[a tid=7]"), trace(800000, 2, "a`last", "[a tid=7]"));

    assertThat(files.samples()).extracting(Recorded::weight).containsExactly(0.0008, 0.0008);
  }

  @Test
  void samplesThatComeMoreOftenOnABusyMachineAddNoTime() throws IOException {
    add(7, trace(1000000000, 4001, "a`main", "[a tid=7]"));

    assertThat(files.samples().get(0).weight()).isBetween(1.0, 1.001);
  }

  @Test
  void aProcessesFilesAddUpButItsChildsCopyDoesNot() throws IOException {
    add(8, trace(1000000000, 1, "a`early", "[tid=7]"));
    add(7, trace(1000000000, 1, "a`early", "[a tid=7]"));
    add(7, trace(2000000000, 1, "a`late", "[a tid=7]"));

    assertThat(files.samples())
        .extracting(Recorded::pid, Recorded::weight)
        .containsExactly(tuple(7L, 1.0), tuple(7L, 2.0));
  }
}
