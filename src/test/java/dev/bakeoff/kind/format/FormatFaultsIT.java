package dev.bakeoff.kind.format;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Who is blamed when a comparison of formats goes wrong. */
class FormatFaultsIT extends Cli {
  private static final String SIZES = "formats --sizes-only --summary - ";
  private static final String GOOD = "\"size\":1,\"encode_time\":0.001,\"decode_time\":0.001";

  @BeforeEach
  void writeData() throws IOException {
    write("d.json", "[1]");
  }

  /** The flag for a worker that saves one byte, gives these figures, and then runs {@code last}. */
  private String worker(String name, String figures, String last) throws IOException {
    write(
        name + ".sh",
        """
        request=$1
        field() { sed 's/.*"'$1'":"\\([^"]*\\)".*/\\1/' "$request"; }
        printf x >"$(field encoded)"
        echo '{"status":"ok",%s}' >"$(field reply)"
        %s
        """
            .formatted(figures, last));
    return " --worker '" + name + "=sh " + name + ".sh'";
  }

  @Test
  void aWorkerThatExitsBadlyOrGivesImpossibleFiguresFails() throws Exception {
    JsonNode result =
        bakeoff(
                "formats d.json -r 1 --summary - --codecs"
                    + " good,exits,killed,negative,zero,nanos,small,allocates"
                    + worker("good", GOOD, "")
                    + worker("exits", GOOD, "exit 7")
                    + worker("killed", GOOD, "[ $(field task) != time ] || kill -TERM $$")
                    + worker("negative", "\"size\":1,\"encode_time\":-1,\"decode_time\":2", "")
                    + worker("zero", "\"size\":1,\"encode_time\":0.001,\"decode_time\":0", "")
                    + worker("nanos", "\"size\":1,\"encode_time\":5000,\"decode_time\":5000", "")
                    + worker("small", GOOD, "echo more >>\"$(field encoded)\"")
                    + worker("allocates", GOOD + ",\"allocated_bytes\":-8", ""))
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
            "encode_time is -1",
            "decode_time is 0",
            "times are in seconds",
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
    String once =
        "if [ $(field task) = time ] && mkdir once; then rm \"$(field data)\"; exit 1; fi";
    String flags = "formats d.json -r 2 --out j --summary - --codecs w" + worker("w", GOOD, once);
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
          {"protocol":1,"task":"idle","reply":"reply","data":"d.json","encoded":"e","codec":"java",\
          "warmup_seconds":0,"measure_seconds":0,"layout":"records","level":0,"compress":"%s"}
          """
              .formatted(compressor));
      spawn(
              System.getProperty("java.home") + "/bin/java",
              "-Dos.arch=unheard",
              "-Djava.library.path=.",
              "-cp",
              ROOT + "/target/lib/bakeoff.jar",
              "dev.bakeoff.kind.format.tasks.FormatWorker",
              "request")
          .finish()
          .expect(0);
      JsonNode reply = JSON.readTree(read("reply"));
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
