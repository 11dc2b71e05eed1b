package dev.bakeoff.kind.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Batches, compressors alone, and the modules of Node and Python. */
class BatchesAndModulesIT extends Cli {
  private static final String SIZES =
      "formats --sizes-only --summary - --python " + Programs.PYTHON + " ";
  private static final String TIMED =
      "formats --summary - -r 1 --warmup-time 50ms --python " + Programs.PYTHON + " ";

  @Test
  void everyWorkerMakesOneMessageOfEachBatch() throws Exception {
    Programs.require("node");
    Programs.requirePython();
    write("d.json", "{\"rows\": [{\"a\":1},{\"a\":2},{\"a\":3},{\"a\":4},{\"a\":5}]}");
    JsonNode cases =
        bakeoff(
                SIZES
                    + "d.json -L n 2,9 --batch {n} --layout records,table --codecs"
                    + " jackson,python:json,node:JSON --emit out")
            .expect(0)
            .json()
            .get("cases");
    for (int i = 0; i < 6; i += 2) {
      // [{"a":1},{"a":2}] twice and [{"a":5}]; then {"header":["a"],"rows":[[1],[2]]} likewise.
      assertThat(mean(cases.get(0), i, "size")).isEqualTo(17 + 17 + 9);
      assertThat(mean(cases.get(0), i + 1, "size")).isEqualTo(33 + 33 + 29);
      assertThat(mean(cases.get(1), i, "size")).isEqualTo(41);
    }
    assertThat(caveats(cases.get(0))).contains("records_only");
    assertThat(read("out/d.json/jackson.bin")).startsWith("\0\0\0\021[{\"a\":1},{\"a\":2}]");
    bakeoff(SIZES + "d.json --batch 2 --each-record").expectRefusal("cannot be combined");
  }

  @Test
  void aRecordThatIsRefusedInABatchKeepsItsOwnPath() throws Exception {
    write("d.json", "{\"rows\": [{\"a\":1},{\"a\":2},{\"a\":3},{\"a\":18446744073709551616}]}");
    write(
        "r.avsc",
        "{\"type\":\"record\",\"name\":\"R\",\"fields\":[{\"name\":\"a\",\"type\":\"int\"}]}");
    assertThat(
            each(
                bakeoff(SIZES + "d.json --batch 2 --codecs msgpack,avro --avro r.avsc").first(),
                "reason"))
        .hasSize(2)
        .allSatisfy(
            reason ->
                assertThat(reason).startsWith("$.rows[3].a: 18446744073709551616 does not fit"));
  }

  @Test
  void compressorsRaceAloneOnAnyFile() throws Exception {
    Programs.require("node");
    Programs.requirePython();
    shell("{ seq 20000; printf '\\377\\0'; } >app.log").expect(0);
    JsonNode result =
        bakeoff(
                TIMED
                    + "app.log --input-format raw --emit out --compress gzip:1 --codecs"
                    + " python:bz2:compress:decompress,node:zlib:gzipSync:gunzipSync")
            .expect(0)
            .first();
    assertThat(each(result, "name"))
        .containsExactly(
            "python:bz2:compress:decompress", "node:zlib:gzipSync:gunzipSync", "gzip:1");
    for (int i = 0; i < 3; i++) {
      assertThat(mean(result, i, "size") * mean(result, i, "compression_ratio"))
          .isCloseTo(Files.size(dir.resolve("app.log")), within(0.5));
      assertThat(
              List.of(
                  mean(result, i, "encode_time"),
                  mean(result, i, "decode_time"),
                  mean(result, i, "decode_peak_rss")))
          .allMatch(figure -> figure > 0);
    }
    shell("gunzip <out/gzip:1.bin | cmp - app.log").expect(0);
    assertThat(each(bakeoff(SIZES + "app.log --input-format raw").expect(0).first(), "name"))
        .contains("zstd", "lz4", "brotli");
    bakeoff(SIZES + "app.log --input-format raw --codecs jackson")
        .expectRefusal("compressors alone");
    bakeoff(SIZES + "app.log --input-format raw --batch 5")
        .expectRefusal("--batch cannot be combined");
  }

  @Test
  void nodeModulesAreFoundCheckedAndTimedInSlices() throws Exception {
    Programs.require("node");
    write("d.json", "[{\"a\": \"é\", \"b\": 1.5}, {\"a\": null}]");
    write(
        "node_modules/@team/wire/package.json",
        "{\"version\": \"1.2.3\", \"type\": \"module\", \"exports\": {\"import\": \"./main.js\"}}");
    write(
        "node_modules/@team/wire/main.js",
        "export const pack = (x) => Buffer.from(JSON.stringify(x)), unpack = (b) =>"
            + " JSON.parse(b);");
    write(
        "node_modules/lossy/index.js",
        "exports.write = (x) => JSON.stringify(x); exports.read = (t) =>"
            + " JSON.parse(t.replace('1.5', '1'));");
    JsonNode result =
        bakeoff(
                TIMED
                    + "d.json --each-record --order slices --out j --codecs"
                    + " node:v8,node:@team/wire+gzip,node:lossy:write:read,node:lossy,node:absent,node:JSON+lz4")
            .expect(1)
            .first();
    assertThat(each(result, "status"))
        .containsExactly("ok", "ok", "wrong", "failed", "failed", "unsupported");
    assertThat(each(result, "reason").get(2)).isEqualTo("$[0].b: 1.5 came back as 1");
    assertThat(each(result, "reason").get(3)).contains("node:lossy:ENCODE:DECODE");
    assertThat(each(result, "reason").get(4)).contains("install it with npm");
    assertThat(caveats(result)).doesNotContain("not_sliced");
    assertThat(mean(result, 1, "round_trip_time")).isPositive();
    assertThat(lines("j").get(0)).contains("1.2.3 on Node");
  }

  @Test
  void aModuleThatKnowsTheRecordsIsGivenOnlyThose() throws Exception {
    Programs.require("node");
    Programs.requirePython();
    write("d.json", "[{\"id\": 17}]");
    write(
        "ids.js",
        "exports.encode = (x) => x.id.toFixed(); exports.decode = (text) => ({ id: +text.trimEnd()"
            + " });");
    write("ids.py", "dumps = lambda x: str(x['id'])\nloads = lambda text: {'id': int(text + '')}");
    JsonNode result =
        bakeoff(
                TIMED
                    + "d.json --each-record --primary parse_time --codecs node:./ids.js,python:ids")
            .expect(0)
            .first();
    for (int i = 0; i < 2; i++) {
      assertThat(mean(result, i, "size")).isEqualTo(2);
      assertThat(mean(result, i, "parse_time")).isEqualTo(mean(result, i, "decode_time"));
    }
  }

  @Test
  void aModuleMayTouchNodesStandardStreams() throws Exception {
    Programs.require("node");
    write("d.json", "[17]");
    write(
        "streams.mjs",
        "import process from 'node:process';\n"
            + "export const encode = JSON.stringify, decode = JSON.parse;");
    JsonNode result = bakeoff(TIMED + "d.json --codecs node:./streams.mjs").expect(0).first();
    assertThat(mean(result, 0, "round_trip_time")).isPositive();
  }

  @Test
  void nodeNeverRoundsANumberInSilence() throws Exception {
    Programs.require("node");
    write("big.json", "{\"text\": \"9007199254740993\", \"id\": 9007199254740993}");
    write("nan.json", "[NaN]");
    JsonNode cases =
        bakeoff(SIZES + "big.json nan.json --codecs node:v8,node:JSON")
            .expect(0)
            .json()
            .get("cases");
    assertThat(cases)
        .allSatisfy(each -> assertThat(each(each, "status")).containsExactly("ok", "unsupported"));
    assertThat(each(cases.get(0), "reason").get(1)).startsWith("$.id: ");
  }

  @Test
  void aPythonModulesFunctionsCanBeNamed() throws Exception {
    Programs.requirePython("yaml");
    write("d.json", "{\"a\": [1, \"NO\"]}");
    JsonNode result =
        bakeoff(SIZES + "d.json --emit out --codecs python:yaml:safe_dump:safe_load,python:yaml")
            .expect(1)
            .first();
    assertThat(read("out/python:yaml:safe_dump:safe_load.bin")).isEqualTo("a:\n- 1\n- 'NO'\n");
    assertThat(each(result, "reason").get(1)).contains("python:yaml:ENCODE:DECODE");
  }
}
