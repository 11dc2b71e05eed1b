package dev.bakeoff.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each example in a short form. Only outcomes are checked, never a timing. */
class ExamplesIT extends Cli {
  private JsonNode study(int code, String file, String flags, String... programs) throws Exception {
    Stream.of(programs).forEach(Programs::require);
    return bakeoff("study " + ROOT + "/examples/" + file + " --out j.jsonl --summary - " + flags)
        .expect(code)
        .json()
        .get("cases");
  }

  private static double of(JsonNode result, String contender, String metric) {
    return mean(result, each(result, "name").indexOf(contender), metric);
  }

  @Test
  void jsonParsers() throws Exception {
    Programs.requirePython("simplejson", "ujson", "rapidjson", "msgpack");
    // Timing would take thirty workers, and FormatsIT times these modules.
    assertThat(study(0, "json-parsers/study.yaml", "-L kilobytes 20 --sizes-only --primary size"))
        .hasSize(3)
        .allSatisfy(result -> assertThat(each(result, "status")).hasSize(10).containsOnly("ok"));
  }

  @Test
  void wordCount() throws Exception {
    JsonNode result =
        study(0, "word-count/study.yaml", "-r 1 --warmup-time 10ms", "python3", "node").get(0);
    assertThat(each(result, "status")).hasSize(4).containsOnly("ok");
    assertThat(caveats(result)).doesNotContain("input_changed");
  }

  @Test
  void boundsChecks() throws Exception {
    assertThat(study(0, "bounds-checks/study.yaml", "-r 1 -z 5ms", "go"))
        .hasSize(3)
        .allSatisfy(result -> assertThat(each(result, "status")).containsExactly("ok", "ok"));
  }

  @Test
  void wireFormats() throws Exception {
    Programs.requirePython("google.protobuf", "thrift");
    environment.put("XDG_CACHE_HOME", state.toString());
    assertThat(
            study(0, "wire-formats/study.yaml", "--sizes-only -L records dns", "protoc", "thrift"))
        .hasSize(1)
        .allSatisfy(
            result -> {
              assertThat(each(result, "status")).containsOnly("ok");
              assertThat(of(result, "python-protobuf", "size"))
                  .isEqualTo(of(result, "protobuf", "size"));
              assertThat(of(result, "json+zlib", "size") / of(result, "protobuf+zlib", "size"))
                  .isLessThan(of(result, "json", "size") / of(result, "protobuf", "size"));
            });
  }

  @Test
  void appServers() throws Exception {
    Programs.requirePython("django", "aiohttp");
    JsonNode result =
        study(
                1,
                "app-servers/study.yaml",
                "-r 1 -L clients 50 -z 200ms --warmup-time 200ms",
                "nginx",
                "uwsgi",
                "gunicorn")
            .get(0);
    assertThat(each(result, "status")).containsExactly("ok", "ok", "ok", "ok", "failed");
    assertThat(each(result, "reason").get(4)).contains("status 502");
  }

  @Test
  void shopApi() throws Exception {
    Programs.requirePython("django", "aiohttp");
    JsonNode result =
        study(
                0,
                "shop-api/study.yaml",
                "-r 1 -z 200ms --warmup-time 100ms --slo latency_p50<1s",
                "gunicorn")
            .get(0);
    assertThat(List.of(of(result, "django", "max_rate"), of(result, "aiohttp", "max_rate")))
        .allMatch(rate -> rate > 0);
    // It has one CPU, and the search tries several rates, whose CPU time is not all the last one's.
    assertThat(of(result, "django", "server_cpu_per_request") * of(result, "django", "max_rate"))
        .isLessThan(2);
  }

  @Test
  void restOrGrpc() throws Exception {
    Programs.requirePython("grpc", "google.protobuf", "aiohttp");
    JsonNode result =
        study(0, "rest-or-grpc/study.yaml", "-r 1 -n 200 --warmup-time 0", "protoc").get(0);
    assertThat(each(result, "status")).containsExactly("ok", "ok");
    assertThat(caveats(result)).contains("paired_by_place").doesNotContain("partly_compared");
  }

  @Test
  void slowUpload() throws Exception {
    JsonNode result = study(1, "slow-upload/study.yaml", "-r 1", "nginx", "apache2").get(0);
    assertThat(each(result, "status")).containsExactly("ok", "failed");
    assertThat(each(result, "reason").get(1)).contains("status 502");
    assertThat(read("j.logs/plain-apache.log")).contains("AH01084");
  }

  @Test
  void slowUploadOverAPooledConnection() throws Exception {
    assertThat(
            each(
                study(0, "slow-upload/keepalive.yaml", "-r 1", "nginx", "apache2").get(0),
                "status"))
        .containsOnly("ok");
  }

  @Test
  void cacheStampede() throws Exception {
    JsonNode result =
        study(0, "cache-stampede/study.yaml", "-r 1", "nginx", "memcached", Programs.PYTHON).get(0);
    assertThat(List.of(of(result, "memcached", "app_hits"), of(result, "cache-lock", "app_hits")))
        .containsExactly(20.0, 1.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"study", "leak"})
  void zeroMqRpc(String file) throws Exception {
    Programs.requirePython("zmq", "aiozmq", "msgpack");
    assertThat(
            each(
                study(
                        0,
                        "zeromq-rpc/" + file + ".yaml",
                        "-r 1 -L calls 40 --save-plot calls.png",
                        "fc-list")
                    .get(0),
                "status"))
        .containsOnly("ok");
    assertThat(dir.resolve("calls.png")).isNotEmptyFile();
  }

  @Test
  void duplicateFiles() throws Exception {
    JsonNode result =
        study(
                0,
                "duplicate-files/study.yaml",
                "-r 1 -w 0 -L files 60",
                "fdupes",
                "jdupes",
                Programs.PYTHON)
            .get(0);
    assertThat(each(result, "status")).hasSize(5).containsOnly("ok");
    assertThat(
            Stream.of("blocks", "hash-same-size", "hash-all")
                .map(name -> of(result, name, "bytes_read"))
                .toList())
        .isSorted();
  }

  @Test
  void theBlockStrategyFollowsGroupsThatDivergeWithFewDescriptors() throws Exception {
    for (String name : List.of("a", "b", "c", "d")) {
      write("tree/" + name, "x".repeat(9000) + ("ac".contains(name) ? 1 : 2));
    }
    for (int i = 0; i < 5000; i++) {
      write("tree/n" + i, "%06d".formatted(i % 4999));
    }
    String example = ROOT + "/examples/duplicate-files/";
    shell("javac -d . " + example + "Duplicates.java").expect(0);
    assertThat(
            shell("ulimit -n 256; java Duplicates blocks tree | awk -f " + example + "groups.awk")
                .out()
                .replace("tree/", "")
                .lines())
        .containsExactlyInAnyOrder("a\ta", "a\tc", "b\tb", "b\td", "n0\tn0", "n0\tn4999");
    shell("mkdir big && for n in 1 2; do echo $n >big/$n; truncate -s 1G big/$n; done").expect(0);
    assertThat(
            mean(
                bakeoff("-r 1 --summary -", "java Duplicates blocks big").expect(0).first(),
                0,
                "bytes_read"))
        .isLessThan(20e6);
  }

  @Test
  void sqlWrites() throws Exception {
    String flags = "-r 2 -L users 2000 -n 100 --warmup-time 50ms";
    JsonNode result = study(0, "sql-queries/writes.yaml", flags, "initdb", "psql").get(0);
    assertThat(each(result, "status")).containsExactly("ok", "ok");
    assertThat(result.at("/contenders/1/requests")).hasSize(2);
  }

  @Test
  void sqlQueries() throws Exception {
    JsonNode result =
        study(
                0,
                "sql-queries/study.yaml",
                "-r 1 -L users 2000 -z 100ms --warmup-time 0",
                "initdb",
                "psql")
            .get(0);
    assertThat(each(result, "status")).hasSize(4).containsOnly("ok");
  }
}
