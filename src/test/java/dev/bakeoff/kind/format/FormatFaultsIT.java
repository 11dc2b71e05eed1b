package dev.bakeoff.kind.format;

import static dev.bakeoff.testing.ShellWorker.answering;
import static dev.bakeoff.testing.ShellWorker.on;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ShellWorker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who is blamed when a comparison of formats goes wrong. */
class FormatFaultsIT extends Cli {
  private static final String SIZES = "formats --sizes-only --summary - ";
  private static final String SAVES =
      on("save", "printf x >\"$(field encoded)\"; say save; continue");

  @BeforeEach
  void writeData() throws IOException {
    write("d.json", "[1]");
  }

  /** The flag for a worker that saves one byte, and runs {@code last} before it exits. */
  private String worker(String name, String first, String last) throws IOException {
    write(name + ".sh", ShellWorker.script(first + SAVES) + last);
    return " --worker '" + name + "=sh " + name + ".sh'";
  }

  private static String timing(String figures) {
    return answering("time", "time {" + figures + "}");
  }

  @Test
  void aWorkerThatExitsBadlyOrGivesImpossibleFiguresFails() throws Exception {
    String noDecoding = "case $rest in decode*) say time '{\"nanos\":0}'; continue;; esac\n";
    String savesMore = on("save", "echo xmore >\"$(field encoded)\"; say save; continue");
    JsonNode result =
        bakeoff(
                "formats d.json -r 1 --warmup-time 60ms --summary - --codecs"
                    + " good,exits,killed,negative,zero,slow,small,allocates"
                    + worker("good", "", "")
                    + worker("exits", "", "exit 7")
                    + worker("killed", on("parts", "kill -TERM $$"), "")
                    + worker("negative", timing("\"nanos\":-1"), "")
                    + worker("zero", noDecoding, "")
                    + worker("slow", timing("\"nanos\":5000000000000"), "")
                    + worker("small", savesMore, "")
                    + worker("allocates", timing("\"nanos\":1,\"allocated_bytes\":-8"), ""))
            .expect(1)
            .first();
    assertThat(each(result, "status"))
        .startsWith("ok")
        .containsOnlyOnce("ok")
        .containsOnly("ok", "failed");
    assertThat(String.join("\n", each(result, "reason")))
        .containsSubsequence(
            "exit code 7",
            "SIGTERM",
            "nanos is -1",
            "decode_time is 0",
            "but the answer came after",
            "it saved 6 B",
            "allocated_bytes is -8");
  }

  @Test
  void aScratchFileThatCannotBeWrittenFailsNobody() throws Exception {
    Programs.requirePython("json");
    // Each double takes 4 bytes as JSON and 9 in these formats, so only their bytes pass the limit.
    write("d.json", "[" + "0.5,".repeat(100_000) + "0.5]");
    for (String codec : List.of("msgpack", "python:pickle --python " + Programs.PYTHON)) {
      shell("ulimit -f 600; " + BAKEOFF + " " + SIZES + "d.json --codecs " + codec)
          .expectRefusal("cannot use the scratch file");
    }
  }

  @Test
  void aStudyGoesOnAfterItsScratchFilesWereLost() throws Exception {
    String once = on("parts", "if mkdir once; then rm \"$(field data)\"; exit 1; fi");
    String flags = "formats d.json -r 2 --out j --summary - --codecs w" + worker("w", once, "");
    assertThat(bakeoff(flags).expect(2).err()).contains("was deleted while in use");
    assertThat(each(bakeoff(flags + " --resume").expect(0).first(), "status"))
        .containsExactly("ok");
  }

  @Test
  void aCompressorWithoutItsNativeLibraryIsRefusedPlainly() throws Exception {
    for (String compressor : List.of("brotli", "zstd", "lz4", "snappy")) {
      write(
          "request",
          """
          open {"data":"d.json","encoded":"e","codec":"java","layout":"records","level":0,\
          "compress":"%s"}
          """
              .formatted(compressor));
      String said =
          shell(
                  System.getProperty("java.home")
                      + "/bin/java -Dos.arch=unheard -Djava.library.path=. -cp "
                      + ROOT
                      + "/target/lib/bakeoff.jar dev.bakeoff.kind.format.tasks.FormatWorker"
                      + " <request | sed -n 's/^@bakeoff failed //p'")
              .expect(0)
              .out();
      JsonNode reply = JSON.readTree(said);
      assertThat(reply.get("reason").asText())
          .startsWith("--compress " + compressor + ": its native library does not load");
      assertThat(reply.get("stop_study").asBoolean()).isTrue();
    }
  }

  @Test
  void everyJsonCodecWritesTextOutsideAsciiAsUtf8() throws Exception {
    Programs.requirePython("simplejson", "ujson", "rapidjson");
    write("d.json", "{\"é😀\":[\"中/<😀\",1]}");
    JsonNode result =
        bakeoff(
                SIZES
                    + "d.json --python "
                    + Programs.PYTHON
                    + " --codecs"
                    + " jackson,gson,fastjson2,python:json,python:simplejson,python:ujson,python:rapidjson")
            .expect(0)
            .first();
    List<Double> sizes = new ArrayList<>();
    for (int i = 0; i < 7; i++) {
      sizes.add(mean(result, i, "size"));
    }
    assertThat(sizes).containsOnly(26.0);
  }

  @Test
  void onlyThePythonModulesOwnRefusalIsUnsupported() throws Exception {
    Programs.requirePython("msgpack");
    write("d.json", "[18446744073709551616]");
    write("snappy.py", "def compress(data): raise ValueError('a bug')\ndecompress = compress\n");
    JsonNode result =
        bakeoff(
                SIZES
                    + "d.json --python "
                    + Programs.PYTHON
                    + " --codecs python:msgpack,python:json+snappy")
            .expect(1)
            .first();
    assertThat(each(result, "status")).containsExactly("unsupported", "failed");
  }

  @Test
  void theNullFlagAndStudyKeyMakeAColumnNumbersAgain() throws Exception {
    String file = ROOT + "/src/test/resources/faults/na-column.csv";
    JsonNode asText = bakeoff(SIZES + "--codecs protobuf", file).expect(0).first();
    write("s.yaml", "formats: {files: " + file + ", codecs: protobuf, sizes-only: Yes, null: NA}");
    JsonNode typed = bakeoff("study s.yaml --summary -").expect(0).first();
    assertThat(caveats(asText)).containsExactly("column_as_text");
    assertThat(caveats(typed)).isEmpty();
    assertThat(mean(typed, 0, "size")).isLessThan(0.6 * mean(asText, 0, "size"));
  }
}
