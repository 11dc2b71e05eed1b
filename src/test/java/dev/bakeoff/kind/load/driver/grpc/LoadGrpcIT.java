package dev.bakeoff.kind.load.driver.grpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Calls to a real gRPC server, which is Python's. */
class LoadGrpcIT extends Servers {
  private static final Path FILES = ROOT.resolve("src/test/resources/grpc");
  private static final String SERVER = FILES.resolve("server.py").toString();
  private static final String PROTO = FILES.resolve("shop.proto").toString();
  private static final String BRIEF = "load -r 1 -n 8 -c 2 --warmup-time 0 --summary - ";

  @BeforeEach
  void requireGrpc() throws Exception {
    Programs.require("protoc");
    Programs.requirePython("grpc", "google.protobuf");
  }

  private String server(String... flags) throws Exception {
    int port = freePort();
    serve(
        port,
        Stream.concat(Stream.of(Programs.PYTHON, SERVER, "127.0.0.1:" + port), Stream.of(flags))
            .toArray(String[]::new));
    return "grpc://127.0.0.1:" + port;
  }

  @Test
  void eachServerGivesItsOwnSchemaAndRepliesAreSeenAsJson() throws Exception {
    JsonNode result =
        bakeoff(
                BRIEF
                    + "--streams 2 --var id=seq:1 --same-output=json -H 'X-Key-Bin: AQI=' -H"
                    + " 'Authorization: open'",
                "--request",
                "shop.Items/Get {\"id\": {id}}",
                "--expect-body",
                "\"price\":{\"cents\":250,\"currency\":\"EUR\"}",
                server("--reflection", "v1", "--token", "open"),
                server("--reflection", "v1alpha"),
                server("--reflection", "v1", "--name", "other"))
            .expect(1)
            .first();

    assertThat(each(result, "status")).containsExactly("ok", "ok", "wrong");
    assertThat(each(result, "reason").get(2)).contains("/name", "other");
    assertThat(lines("calls.log"))
        .hasSize(24)
        .filteredOn(line -> line.startsWith("8 "))
        .hasSize(3)
        .allSatisfy(line -> assertThat(line).contains("('x-key-bin', b'\\x01\\x02')"));
  }

  @Test
  void aStatusOtherThanOkIsAnErrorWithItsNameAndMessage() throws Exception {
    JsonNode result =
        bakeoff(BRIEF + "--proto", PROTO, "--request", "shop.Items.Get {\"id\": 404}", server())
            .expect(1)
            .first();

    assertThat(each(result, "reason").get(0)).contains("NOT_FOUND: no item 404: 100% sold, désolé");
    assertThat(mean(result, 0, "errors_status")).isEqualTo(8);
  }

  @Test
  void largeAndCompressedMessagesArriveWhole() throws Exception {
    write("large.json", "{\"name\": \"" + "x".repeat(6 << 20) + "\"}");
    write(
        "study.yaml",
        """
        load:
          steps:
            - {request: shop.Items/Echo @large.json, expect-body: x is echoed}
            - {request: shop.Items/Zipped, expect-body: a is packed}
            - {request: shop.Items/Deflated, expect-body: a is packed}
          requests: 3
          connections: 1
          warmup-time: 0
        contenders: {only: '%s'}
        """
            .formatted(server("--reflection", "v1")));

    JsonNode result = bakeoff("study study.yaml -r 1 --summary -").expect(0).first();

    assertThat(mean(result, 0, "bytes_sent")).isGreaterThan(6 << 20);
    // Uncompressed, each of the two packed replies would add 100,000 bytes.
    assertThat(mean(result, 0, "bytes_received")).isBetween(1.0 * (6 << 20), (6 << 20) + 50_000.0);
  }

  @Test
  void aManagedServerIsAskedInItsTrialAndCapturesTakeJsonAndMetadata() throws Exception {
    write(
        "study.yaml",
        """
        load:
          before:
            - request: shop.Items/Login
              body: '{"id": 41}'
              capture: {next: $.id, first: 'header:x-first', last: 'header:x-last'}
          steps:
            - request: 'shop.Items/Get {"id": {next}}'
              header: {x-both: '{first}+{last}'}
          requests: 2
          connections: 1
          warmup-time: 0
        contenders:
          only:
            url: grpc://127.0.0.1:{port}
            services:
              shop:
                start: %s %s 127.0.0.1:{port} --reflection v1
                ready: grpc://127.0.0.1:{port}
        """
            .formatted(Programs.PYTHON, SERVER));

    bakeoff("study study.yaml -r 1").expect(0);

    assertThat(lines("calls.log")).hasSize(2).containsOnly("42 [('x-both', 'one+two')]");
  }

  @Test
  void aStreamIsSeenAsJsonLines() throws Exception {
    JsonNode result =
        bakeoff(
                BRIEF + "--request",
                "shop.Items/List {\"id\": 3}",
                "--expect-body",
                "}\n{\"id\":3,",
                server("--reflection", "v1"))
            .expect(0)
            .first();

    assertThat(mean(result, 0, "events_per_second") / mean(result, 0, "throughput"))
        .isCloseTo(3, within(1e-6));
    assertThat(mean(result, 0, "first_event_mean")).isLessThan(mean(result, 0, "latency_mean"));
  }

  @Test
  void reflectionAndCallsTakeTheSameRouteAndCertificates() throws Exception {
    certificate();
    String secure =
        server("--reflection", "v1", "--tls").replace("grpc://127.0.0.1", "grpcs://localhost");
    String call = BRIEF + "--request shop.Items/Get --cert cert.pem --key key.pem ";
    spawn(Programs.PYTHON, SERVER, "unix:shop.sock", "--reflection", "v1");
    await("the socket", () -> Files.exists(dir.resolve("shop.sock")));

    bakeoff(call + "--cacert cert.pem --resolve localhost:127.0.0.1", secure).expect(0);
    assertThat(bakeoff(call, secure).expect(1).text()).contains("give --cacert or --insecure");
    bakeoff(BRIEF + "--request shop.Items/Get --no-keepalive --unix-socket shop.sock grpc://shop")
        .expect(0);
  }

  @Test
  void mistakesAreRefusedBeforeAnyCall() throws Exception {
    String url = server("--reflection", "v1");
    Map.of(
            "", "shop.Items/Get, shop.Items/Login",
            "--request shop.Item/Get", "Did you mean \"shop.Items/Get\"?",
            "--request shop.Items/Upload", "shop.Items/Upload is client-streaming",
            "--request shop.Items/Chat", "shop.Items/Chat is bidirectional",
            "--request 'shop.Items/Get {\"idd\": 1}'", "idd",
            "--request 'shop.Items/Get {\"id\": {u}}' --var u=uuid", "$.id",
            "--request 'GET /items'", "is not [WEIGHT] pkg.Service/Method",
            "--request shop.Items/Get -H 'x-bin: no!'", "must be base64",
            "--request shop.Items/Get -H 'Content-Type: text/xml'", "does not apply to gRPC",
            "--request shop.Items/Get --expect-status 200",
                "--expect-status does not apply to grpc")
        .forEach((flags, cause) -> refuses(flags + " " + url, cause));
    refuses("--request shop.Items/Get " + url + " " + server(), "; give its schema with --proto");
    refuses(
        "--request shop.Items/Get " + server("--reflection", "v1", "--token", "t"),
        "refuses reflection (UNAUTHENTICATED: who are you?)");
    refuses(url + "/shop.Items/Get", "name the method with --request");

    assertThat(lines("calls.log")).isEmpty();
  }

  private void refuses(String flags, String cause) {
    assertThatCode(() -> bakeoff("load " + flags).expectRefusal(cause)).doesNotThrowAnyException();
  }

  @Test
  void aServerThatIsDownFailsAloneAndALaterMisfitIsNoErrorOfTheServers() throws Exception {
    String url = server("--reflection", "v1");

    JsonNode result =
        bakeoff(BRIEF + "--request shop.Items/Get", url, "grpc://127.0.0.1:" + freePort())
            .expect(1)
            .first();
    write("ids.csv", "id\n7\n7\n7\nseven\n7\n7\n7\n7\n7\n7\n");
    Result misfit =
        bakeoff(
            BRIEF + "--var row=file:ids.csv --request", "shop.Items/Get {\"id\": {row.id}}", url);

    assertThat(each(result, "status")).containsExactly("ok", "failed");
    assertThat(each(result, "reason").get(1)).contains("nothing is listening");
    assertThat(misfit.expect(2).err()).contains("the message for shop.Items/Get: $.id");
    assertThat(lines("calls.log")).contains("7 []");
  }
}
