package dev.bakeoff.kind.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.api.Result;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users' schemas and generated code, against the formats' own compilers and Python libraries. */
class OwnSchemasIT extends Cli {
  private static final String SCHEMAS = ROOT + "/src/test/resources/schemas";
  private static final String RECORDS = ROOT + "/src/test/resources/records";
  private static final String SIZES =
      "formats --sizes-only --summary - --python " + Programs.PYTHON + " ";
  private static final String PROTOBUF =
      "protobuf,protobuf-dynamic,protobuf-generated,python:protobuf-generated";
  private static final String COMPACT = "thrift-compact,thrift-generated,python:thrift-generated";
  private static final String BINARY =
      "thrift-binary,thrift-binary-generated,python:thrift-binary-generated";

  @TempDir static Path cache;

  @BeforeEach
  void requireCompilers() throws Exception {
    Programs.require("protoc");
    Programs.require("thrift");
    Programs.requirePython("google.protobuf", "thrift", "avro");
    environment.put("XDG_CACHE_HOME", cache.toString());
  }

  private static List<Double> sizes(JsonNode result) {
    return IntStream.range(0, result.get("contenders").size())
        .mapToObj(i -> mean(result, i, "size"))
        .toList();
  }

  private String checkEmitted(String format) throws Exception {
    return shell(
            Programs.PYTHON
                + " "
                + SCHEMAS
                + "/check_emitted.py "
                + format
                + " "
                + SCHEMAS
                + " out/*.bin")
        .expect(0)
        .out()
        .strip();
  }

  @Test
  void sizesAreThoseOfTheFormatsOwnLibraries() throws Exception {
    // Thrift has no unsigned integers, so its users wrap addresses themselves.
    shell(
            "zcat "
                + RECORDS
                + "/flows.json.gz >flows.json; "
                + Programs.PYTHON
                + " -c 'import json; print(json.dumps([{k: (v + 2**31) % 2**32 - 2**31 for k, v in"
                + " each.items()} for each in json.load(open(\"flows.json\"))]))' >signed.json")
        .expect(0);
    String own =
        " --proto " + SCHEMAS + "/records.proto:%1$s --thrift " + SCHEMAS + "/records.thrift:%1$s ";
    String all = SIZES + "--codecs " + String.join(",", PROTOBUF, COMPACT, BINARY) + own;
    assertThat(sizes(bakeoff(all.formatted("Answers"), RECORDS + "/dns.json").expect(0).first()))
        .containsExactly(
            434_454.0, 434_454.0, 434_454.0, 434_454.0, 429_459.0, 429_459.0, 429_459.0, 571_405.0,
            571_405.0, 571_405.0);
    JsonNode flows =
        bakeoff(all.formatted("Flows") + "--emit out flows.json signed.json")
            .expect(0)
            .json()
            .get("cases");
    for (int i = 0; i < 4; i++) {
      assertThat(mean(flows.get(0), i, "size")).isEqualTo(171_602);
    }
    for (int i = 4; i < 10; i++) {
      assertThat(mean(flows.get(1), i, "size")).isEqualTo(i < 7 ? 184_297 : 290_009);
      assertThat(each(flows.get(0), "reason").get(i))
          .isEqualTo("$[0].sip: 3232235810 does not fit in i32");
    }
    assertThat(
            shell(
                    "protoc -I "
                        + SCHEMAS
                        + " --decode Flows records.proto <out/flows.json/protobuf-generated.bin")
                .expect(0)
                .out())
        .startsWith("flows {\n  sip: 3232235810\n  dip: 2444712011\n");
    assertThat(dir.resolve("out/flows.json/schema.proto")).doesNotExist();
    assertThat(
            sizes(
                bakeoff(
                        SIZES
                            + "--omit-defaults --codecs "
                            + PROTOBUF
                            + " --proto "
                            + SCHEMAS
                            + "/records.proto:Answers",
                        RECORDS + "/dns.json")
                    .expect(0)
                    .first()))
        .containsOnly(406_801.0);
  }

  @Test
  void protobufFollowsItsJsonMapping() throws Exception {
    bakeoff(
            SIZES
                + "--each-record --emit out --codecs "
                + PROTOBUF
                + " --proto-path "
                + SCHEMAS
                + " --proto "
                + SCHEMAS
                + "/shop/order.proto",
            SCHEMAS + "/orders.jsonl")
        .expect(0);
    assertThat(checkEmitted("proto")).isEqualTo("4 files agree");
    // The two records take 2 + 13 and 2 + 11 bytes, once the first has lost its two defaults.
    assertThat(
            sizes(
                bakeoff(
                        SIZES
                            + "--batch 2 --omit-defaults --codecs "
                            + PROTOBUF
                            + " --proto "
                            + SCHEMAS
                            + "/legacy.proto",
                        SCHEMAS + "/legacy.jsonl")
                    .expect(0)
                    .first()))
        .containsOnly(28.0);
  }

  @Test
  void thriftWritesEveryKindOfField() throws Exception {
    String flags =
        SIZES
            + "--each-record --emit out --codecs "
            + COMPACT
            + " --thrift "
            + SCHEMAS
            + "/order.thrift ";
    List<Double> whole = sizes(bakeoff(flags, SCHEMAS + "/thrift-orders.jsonl").expect(0).first());
    assertThat(checkEmitted("thrift")).isEqualTo("3 files agree");
    // "web" takes 5 bytes in each of three orders, and 86400 takes 4 in one.
    assertThat(
            sizes(
                bakeoff(flags + "--omit-defaults", SCHEMAS + "/thrift-orders.jsonl")
                    .expect(0)
                    .first()))
        .containsOnly(whole.get(0) - 19);
    assertThat(checkEmitted("thrift")).isEqualTo("3 files agree");
  }

  @Test
  void thriftsZerosForMissingKeysAreOwnedUpTo() throws Exception {
    write("types.thrift", "struct A { 1: i32 a }");
    write("d.json", "{}");
    JsonNode result =
        bakeoff(
                SIZES
                    + "d.json --thrift types.thrift --codecs"
                    + " thrift-compact,python:thrift-generated")
            .expect(0)
            .first();
    assertThat(sizes(result)).containsExactly(3.0, 1.0);
    assertThat(caveats(result)).containsExactly("filled_fields");
  }

  @Test
  void avroWritesEveryKindOfField() throws Exception {
    bakeoff(
            SIZES
                + "--each-record --emit out --codecs avro,avro-generated --avro "
                + SCHEMAS
                + "/order.avsc",
            SCHEMAS + "/avro-orders.jsonl")
        .expect(0);
    assertThat(checkEmitted("avro")).isEqualTo("2 files agree");
  }

  @Test
  void codeFromAnInferredSchemaWritesWhatTheCodecWithoutCodeDoes() throws Exception {
    write(
        "d.json",
        """
        [{"class": 1, "schema": [[1.5, 2], [], null], "x": null, "usual": 7},
         {"class": "a", "schema": {"a b": [{}]}, "usual": 7}, {"x": true, "usual": 7}]
        """);
    List<Double> sizes =
        sizes(
            bakeoff(
                    SIZES
                        + "--omit-defaults d.json --codecs "
                        + String.join(",", PROTOBUF, COMPACT, "avro,avro-generated"))
                .expect(0)
                .first());
    assertThat(sizes.subList(0, 4)).containsOnly(sizes.get(0));
    assertThat(sizes.subList(4, 7)).containsOnly(sizes.get(4));
    assertThat(sizes.get(8)).isEqualTo(sizes.get(7));
  }

  @Test
  void generatedCodeJoinsTheDefaultsIsMadeOnceAndIsTimed() throws Exception {
    write("e.proto", "syntax = \"proto3\"; message E { string only_here = 1; }");
    write("d.json", "[{\"only_here\": \"a\"}, {\"only_here\": \"b\"}]");
    write("protoc", "#!/bin/sh\necho \"$@\" >>calls\nexec protoc \"$@\"\n")
        .toFile()
        .setExecutable(true);
    String flags = "--protoc ./protoc --proto e.proto --each-record d.json ";
    assertThat(each(bakeoff(SIZES + flags).expect(0).first(), "name"))
        .contains("protobuf-generated")
        .doesNotContain("thrift-generated");
    String timing =
        "formats --summary - -r 1 --warmup-time 50ms --out j --python "
            + Programs.PYTHON
            + " --codecs protobuf-generated+zlib,python:protobuf-generated,jackson "
            + flags;
    JsonNode timed = bakeoff(timing).expect(0).first();
    for (int i = 0; i < 2; i++) {
      assertThat(mean(timed, i, "parse_time")).isPositive();
      assertThat(mean(timed, i, "convert_time")).isPositive();
      assertThat(mean(timed, i, "write_time")).isPositive();
      assertThat(mean(timed, i, "application_time"))
          .isEqualTo(mean(timed, i, "write_time") + mean(timed, i, "parse_time"), within(1e-12));
    }
    assertThat(mean(timed, 2, "application_time")).isEqualTo(mean(timed, 2, "round_trip_time"));
    assertThat(mean(timed, 2, "records")).isEqualTo(2);
    assertThat(timed.at("/contenders/2/metrics").has("parse_time")).isFalse();
    assertThat(lines("calls")).filteredOn(call -> call.contains("--java_out")).hasSize(1);
    write("e.proto", "syntax = \"proto3\"; message E { string only_here = 2; }");
    assertThat(bakeoff(timing + "--resume").expect(2).err()).contains("e.proto has changed");
  }

  @Test
  void aCompilerThatIsMissingOrMismatchedSaysWhatToInstall() throws Exception {
    write("d.json", "{\"mismatched\": 1}");
    bakeoff(SIZES + "d.json --codecs thrift-generated --thrift-compiler none")
        .expectRefusal("thrift-compiler");
    write(
            "protoc",
            """
            #!/bin/sh
            [ "$1" = --version ] && exec echo libprotoc 99.0
            protoc "$@" || exit
            case $2 in --java_out=*) echo 'class Newer extends NotInTheLibrary {}' >"${2#*=}/Newer.java" ;; esac
            """)
        .toFile()
        .setExecutable(true);
    Result result = bakeoff(SIZES + "d.json --codecs protobuf-generated --protoc ./protoc");
    result.expectRefusal("protoc 99.0 does not work with Bakeoff's protobuf-java");
    assertThat(result.err()).contains("install protoc");
    write("bad.proto", "syntax = \"proto3\";\nmessage A {\n  int32 a = 1\n}\n");
    bakeoff(SIZES + "d.json --proto bad.proto").expectRefusal("bad.proto:4:1: Expected");
  }
}
