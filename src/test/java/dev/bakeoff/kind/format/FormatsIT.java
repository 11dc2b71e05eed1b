package dev.bakeoff.kind.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ShellWorker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsIT extends Cli {
  private static final String FLOWS = ROOT + "/src/test/resources/records/flows.json.gz";
  private static final String DNS = ROOT + "/src/test/resources/records/dns.json";
  private static final String SIZES = "formats --sizes-only --summary - ";
  private static final String SCHEMA_CODECS =
      "protobuf,protobuf-dynamic,thrift-binary,thrift-compact,avro";

  @Test
  void sizesMatchTheFormatsOwnLibraries() throws Exception {
    JsonNode cases =
        bakeoff(
                SIZES + "--codecs jackson,gson,fastjson2,msgpack,protobuf,thrift-binary",
                FLOWS,
                DNS)
            .expect(0)
            .json()
            .get("cases");
    double[][] expected = {
      {600_642, 353_207, 171_602, 370_009}, {678_486, 557_515, 434_454, 571_405}
    };
    for (int file = 0; file < 2; file++) {
      for (int json = 0; json < 3; json++) {
        assertThat(mean(cases.get(file), json, "size")).isEqualTo(expected[file][0]);
      }
      assertThat(mean(cases.get(file), 3, "size")).isEqualTo(expected[file][1]);
      assertThat(mean(cases.get(file), 4, "size")).isLessThanOrEqualTo(expected[file][2]);
      assertThat(mean(cases.get(file), 5, "size")).isLessThanOrEqualTo(expected[file][3]);
    }
    assertThat(cases.at("/0/winner").asText()).isEqualTo("protobuf");
    assertThat(mean(bakeoff(SIZES + "--codecs protobuf --omit-defaults", DNS).first(), 0, "size"))
        .isLessThanOrEqualTo(406_801);
  }

  private static List<Double> firstSizes(Result result) throws Exception {
    List<Double> sizes = new ArrayList<>();
    result.expect(0).json().get("cases").forEach(each -> sizes.add(mean(each, 0, "size")));
    return sizes;
  }

  @Test
  void eachCaseReadsTheInputWithItsOwnSetupAndFlags() throws Exception {
    String sizes = SIZES + "--codecs jackson ";
    assertThat(firstSizes(bakeoff(sizes + "-L n 1,1000 --setup 'echo [{n}] >d.json' d.json")))
        .containsExactly(3.0, 6.0);
    write("c.csv", "a;b\n1,500;x\n");
    assertThat(
            firstSizes(
                shell(
                    BAKEOFF
                        + " "
                        + sizes
                        + "-L m point,comma --decimal {m} --input-format csv - <c.csv")))
        .containsExactly(23.0, 19.0);
    bakeoff(sizes + "--out j -L h 64m,128m --worker-heap {h} --setup 'echo >>setups' d.json")
        .expect(0);
    assertThat(lines("j").get(0)).contains("-Xmx64m", "-Xmx128m");
    assertThat(lines("setups")).hasSize(1);
  }

  @Test
  void aCodecIsTimedWithItsOwnCasesSetup() throws Exception {
    write("d.json", "[1]");
    write(
        "worker.sh",
        ShellWorker.script(
            ShellWorker.answering("verify", "verify {\"size\":$(cat built)}")
                + ShellWorker.answering("time", "time {\"nanos\":$(cat built)000000000}")));
    Result result =
        bakeoff(
            "formats -r 1 --summary - --codecs own --worker 'own=sh worker.sh' -L n 1,2 --setup"
                + " 'echo {n} >built' d.json");
    assertThat(firstSizes(result)).containsExactly(1.0, 2.0);
    assertThat(mean(result.first(), 0, "decode_time")).isEqualTo(1.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"dns", "awkward", "twitter"})
  void otherToolsReadWhatIsEmitted(String name) throws Exception {
    Programs.require("protoc");
    Programs.require("thrift");
    Programs.requirePython("google.protobuf", "thrift", "avro");
    shell(
            "gzip -cdf "
                + (name.equals("dns")
                    ? DNS
                    : name.equals("twitter")
                        ? Programs.publicData("twitter.json")
                        : ROOT + "/src/test/resources/awkward.json")
                + " >in.json")
        .expect(0);
    bakeoff(SIZES + "--omit-defaults --emit . in.json --codecs " + SCHEMA_CODECS).expect(0);
    assertThat(
            spawn(Programs.PYTHON, ROOT + "/src/test/resources/decode_emitted.py", "in.json")
                .finish()
                .expect(0)
                .out()
                .strip())
        .isEqualTo(SCHEMA_CODECS.replace(',', ' '));
  }

  @Test
  void layoutsAndCompressorsAddContenders() throws Exception {
    JsonNode result =
        bakeoff(
                SIZES
                    + "--codecs jackson --layout records,table --compress"
                    + " gzip,zlib,zstd:19,lz4,snappy,brotli:4 --emit out",
                FLOWS)
            .expect(0)
            .first();
    assertThat(each(result, "name")).hasSize(14).contains("jackson+zstd:19", "jackson-table+lz4");
    assertThat(each(result, "status")).containsOnly("ok");
    assertThat(mean(result, 2, "size")).isCloseTo(122_835, withinPercentage(1));
    assertThat(shell("gzip -cd <out/jackson-table+gzip.bin").out())
        .startsWith("{\"header\":[\"sip\",\"dip\",\"sport\",\"dport\"],\"rows\":[[");
  }

  @Test
  void eachRecordIsItsOwnMessage() throws Exception {
    JsonNode result =
        shell(
                "printf '{\"a\":1}\\n{\"a\":300}\\n' | "
                    + BAKEOFF
                    + " "
                    + SIZES
                    + "--each-record --codecs jackson,protobuf -")
            .expect(0)
            .first();
    assertThat(List.of(mean(result, 0, "size"), mean(result, 1, "size")))
        .containsExactly(16.0, 5.0);
  }

  @Test
  void whatCannotBeHeldIsUnsupportedWithItsPath() throws Exception {
    write("a.json", "{\"n\":18446744073709551616,\"s\":[\"\\ud800\"]}");
    JsonNode result =
        bakeoff(SIZES + "a.json --codecs jackson,msgpack,avro,gson").expect(0).first();
    assertThat(each(result, "status"))
        .containsExactly("ok", "unsupported", "unsupported", "unsupported");
    assertThat(each(result, "reason").stream().skip(1).map(reason -> reason.split(":")[0]))
        .containsExactly("$.n", "$.n", "$.s[0]");
  }

  @Test
  void theDeepestAllowedDocumentFitsEveryCodec() throws Exception {
    write("a.json", "{\"a\":[".repeat(250) + "]}".repeat(250));
    assertThat(
            each(
                bakeoff(
                        SIZES
                            + "a.json --codecs jackson,gson,fastjson2,yaml,msgpack,cbor,smile,java,"
                            + SCHEMA_CODECS)
                    .expect(0)
                    .first(),
                "status"))
        .containsOnly("ok");
  }

  @Test
  void aTimedRunGivesEveryMetricAndEarlyAnswers() throws Exception {
    Result run =
        bakeoff(
                "formats --quick -r 3 --warmup-time 50ms --codecs jackson,avro --summary -"
                    + " --export-csv c",
                FLOWS)
            .expect(0);
    JsonNode result = run.first();
    assertThat(mean(result, 1, "round_trip_time"))
        .isCloseTo(
            mean(result, 1, "encode_time") + mean(result, 1, "decode_time"),
            withinPercentage(1e-6));
    assertThat(mean(result, 1, "convert_time")).isPositive();
    assertThat(result.at("/contenders/0/metrics").has("convert_time")).isFalse();
    assertThat(mean(result, 0, "allocated_bytes")).isGreaterThan(600_642);
    assertThat(mean(result, 0, "decode_peak_rss")).isGreaterThan(mean(result, 0, "idle_peak_rss"));
    assertThat(caveats(result)).contains("quick");
    assertThat(run.err()).containsSubsequence("600,642 B", "Timing will take", "provisional");
    assertThat(read("c")).startsWith("case,round,contender,metric,value,unit,better\n");
  }

  @Test
  void pythonModulesCompete() throws Exception {
    Programs.requirePython("simplejson", "ujson", "rapidjson", "msgpack");
    write(
        "lossy.py",
        "import json\n"
            + "loads = json.loads\n"
            + "def dumps(value): return json.dumps(value).replace(' 1153,', ' true,')\n");
    JsonNode result =
        bakeoff(
                "formats -r 1 --warmup-time 10ms --summary - --python "
                    + Programs.PYTHON
                    + " --codecs "
                    + Stream.of(
                            "json",
                            "simplejson",
                            "ujson",
                            "rapidjson",
                            "msgpack",
                            "pickle",
                            "marshal",
                            "lossy",
                            "nothing")
                        .map(module -> "python:" + module)
                        .collect(joining(",")),
                FLOWS)
            .expect(1)
            .first();
    assertThat(each(result, "status"))
        .containsExactly("ok", "ok", "ok", "ok", "ok", "ok", "ok", "wrong", "failed");
    assertThat(List.of(mean(result, 0, "size"), mean(result, 4, "size")))
        .containsExactly(600_642.0, 353_207.0);
    assertThat(each(result, "reason").get(7)).isEqualTo("$[0].sport: 1153 came back as True");
  }

  @Test
  void usersCodecsAndWorkersFailAlone() throws Exception {
    Map.of(
            "Crash",
            "Runtime.getRuntime().halt(7); return null;",
            "Good",
            "return new String(b);",
            "Greedy",
            "return new long[1 << 30];",
            "Lossy",
            "return \"\";")
        .forEach(
            (name, decode) -> {
              try {
                write(
                    name + ".java",
                    "public class "
                        + name
                        + " implements dev.bakeoff.api.Codec { public byte[] encode(Object v) {"
                        + " return v.toString().getBytes(); } public Object decode(byte[] b) { "
                        + decode
                        + " } }");
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    write("a.json", "\"text\"");
    write("worker.sh", ShellWorker.script(ShellWorker.answering("verify", "verify {\"size\":3}")));
    shell("javac -cp " + ROOT + "/target/lib/bakeoff.jar *.java && jar cf mine.jar *.class")
        .expect(0);
    JsonNode result =
        bakeoff(
                SIZES
                    + "a.json --codecs jackson --codec-jar mine.jar --worker 'shell=sh worker.sh'")
            .expect(1)
            .first();
    assertThat(each(result, "status"))
        .containsExactly("ok", "failed", "ok", "failed", "wrong", "ok");
    assertThat(String.join("\n", each(result, "reason"))).contains("exit code 7", "out of memory");
    assertThat(result.get("winner").asText()).isEqualTo("shell");
  }

  @Test
  void badInputIsRefusedBeforeAnythingIsMeasured() throws Exception {
    write("bad.json", "{\n  \"a\": ]");
    bakeoff("formats bad.json --out j").expectRefusal("bad.json:2:8: ");
    bakeoff("formats bad.json --codecs jakson").expectRefusal("Did you mean \"jackson\"?");
    bakeoff("formats bad.json --compress zstd:99").expectRefusal("-7 to 22");
    shell("truncate -s 2G huge.json");
    bakeoff("formats huge.json").expectRefusal("1 GiB");
    assertThat(dir.resolve("j")).doesNotExist();
    assertThat(bakeoff("formats --list").expect(0).out()).contains("thrift-compact *", "brotli");
  }
}
