package dev.bakeoff.kind.load.driver.grpc;

import static io.netty.handler.codec.http2.Http2Error.CANCEL;
import static io.netty.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static io.netty.handler.codec.http2.Http2Error.NO_ERROR;
import static io.netty.handler.codec.http2.Http2Error.REFUSED_STREAM;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.Programs;
import dev.bakeoff.testing.ScriptedHttp2Server;
import dev.bakeoff.testing.ScriptedHttp2Server.Stream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Which replies to a gRPC call are right, which are errors, and which calls are sent again. */
class GrpcRepliesIT extends Cli {
  /** An item with the name "Hi", after its flag and its length. */
  private static final String MESSAGE = "\0\0\0\0\4\22\2Hi";

  private final List<ScriptedHttp2Server> servers = new ArrayList<>();
  private final List<String> urls = new ArrayList<>();
  private final List<String> reasons = new ArrayList<>();
  private String method = "shop.Items/Get";

  @AfterEach
  void stopServers() {
    servers.forEach(ScriptedHttp2Server::close);
  }

  private JsonNode load(String flags) throws Exception {
    Programs.require("protoc");
    String proto = " --proto '" + ROOT.resolve("src/test/resources/grpc/shop.proto") + "' ";
    return bakeoff(
            "load -r 1 -n 10 -c 1 --warmup-time 0 --summary - --request " + method + proto + flags,
            urls.toArray(String[]::new))
        .first();
  }

  private static Stream begin(Stream call) {
    return call.headers(false, ":status", "200", "content-type", "application/grpc+proto");
  }

  private static Stream end(Stream call) {
    return call.headers(true, "grpc-status", "0");
  }

  private static Stream ok(Stream call) {
    return end(begin(call).data(false, MESSAGE));
  }

  private void contender(Consumer<Stream> script) {
    ScriptedHttp2Server server = new ScriptedHttp2Server();
    servers.add(server);
    urls.add(server.on(method, script).replace("http:", "grpc:").replace("/" + method, ""));
  }

  /** Adds a contender that answers one call rightly, the next by {@code script}, and so on. */
  private void everySecond(Consumer<Stream> script) {
    contender(
        s -> {
          if (s.number() % 2 == 0) {
            script.accept(s);
          } else {
            ok(s);
          }
        });
  }

  private void error(String reason, Consumer<Stream> script) {
    reasons.add(reason);
    everySecond(script);
  }

  private void expectErrors(JsonNode result) {
    for (int i = 0; i < reasons.size(); i++) {
      assertThat(each(result, "reason").get(i)).contains(reasons.get(i));
      assertThat(mean(result, i, "error_rate")).as(reasons.get(i)).isEqualTo(0.5);
      assertThat(servers.get(i).requests(method)).as(reasons.get(i)).isEqualTo(10);
    }
  }

  @Test
  void whatTheProtocolForbidsIsAnErrorAndIsNotSentAgain() throws Exception {
    error(
        "UNAVAILABLE: 5% é%z",
        s ->
            s.headers(
                true, ":status", "200", "grpc-status", "14", "grpc-message", "5%25 %C3%A9%z"));
    error("DATA_LOSS", s -> begin(s).data(false, MESSAGE).headers(true, "grpc-status", "15"));
    error("grpc-status 99", s -> begin(s).headers(true, "grpc-status", "99"));
    error("ABORTED", s -> s.headers(true, ":status", "503", "grpc-status", "10"));
    error("UNAVAILABLE: the reply is not gRPC", s -> s.status("502").data(true, "Bad Gateway"));
    error(
        "content type text/html",
        s -> end(s.headers(false, ":status", "200", "content-type", "text/html")));
    error(
        "application/grpc-web",
        s ->
            end(
                s.headers(false, ":status", "200", "content-type", "application/grpc-web")
                    .data(false, MESSAGE)));
    error("without a grpc-status", s -> begin(s).data(true, MESSAGE));
    error("without a grpc-status", s -> begin(s).data(false, MESSAGE).headers(true, "a", "b"));
    error("middle of a message", s -> end(begin(s).data(false, MESSAGE.substring(0, 3))));
    error("middle of a message", s -> end(begin(s).data(false, MESSAGE.substring(0, 8))));
    error("no message", s -> end(begin(s)));
    error("second message", s -> end(begin(s).data(false, MESSAGE + MESSAGE)));
    error("not made of gRPC messages", s -> end(begin(s).data(false, "Hello")));
    error("neither gzip nor deflate", s -> end(begin(s).data(false, "\1\0\0\0\0")));
    error("CANCEL", s -> s.reset(CANCEL));
    error("NO_ERROR", s -> begin(s).data(false, MESSAGE).reset(NO_ERROR));
    error("cut short", s -> s.goAway(s.id(), INTERNAL_ERROR).hangUp());
    error("closed", Stream::hangUp);

    expectErrors(load(""));
  }

  @Test
  void aMessageIsDecodedOnlyIfSomethingReadsIt() throws Exception {
    error(
        "does not fit the schema of shop.Items/Get",
        s -> end(begin(s).data(false, "\0\0\0\0\2\22\7")));
    error(
        "not gzip",
        s ->
            end(
                s.headers(
                        false,
                        ":status",
                        "200",
                        "content-type",
                        "application/grpc",
                        "grpc-encoding",
                        "gzip")
                    .data(false, "\1\0\0\0\1x")));

    expectErrors(load("--expect-body Hi"));
    assertThat(each(load(""), "status")).containsOnly("ok");
  }

  @Test
  void framesNeedNotMatchMessagesAndWhatWasNotProcessedIsSentAgain() throws Exception {
    everySecond(s -> s.reset(REFUSED_STREAM));
    everySecond(s -> s.goAway(s.id() - 2, NO_ERROR).hangUp());
    everySecond(s -> ok(s.goAway(s.id(), NO_ERROR)).hangUp());
    everySecond(s -> ok(s).reset(NO_ERROR));
    everySecond(
        s -> {
          s.writer().writePing(s.context(), false, 7, s.context().newPromise());
          begin(s);
          MESSAGE.chars().forEach(each -> s.data(false, Character.toString(each)).data(false, ""));
          end(s);
        });

    JsonNode result = load("--expect-body '\"name\":\"Hi\"'");

    assertThat(each(result, "status")).as("%s", each(result, "reason")).containsOnly("ok");
    assertThat(servers).map(server -> server.requests(method)).containsExactly(19, 19, 10, 10, 10);
  }

  @Test
  void eachMessageOfAStreamIsAnEventAndNoneCountsAfterTheLastThatIsWanted() throws Exception {
    method = "shop.Items/List";
    contender(
        s ->
            end(
                begin(s)
                    .data(false, MESSAGE.repeat(2) + "\0\0")
                    .data(false, MESSAGE.substring(2))));
    contender(s -> begin(s).data(false, MESSAGE.repeat(3) + "\0\0\0\0\0 and no end"));

    JsonNode result = load("--streams 2 --max-events 3 --same-output=json");

    assertThat(each(result, "status")).as("%s", each(result, "reason")).containsOnly("ok");
    assertThat(List.of(0, 1))
        .allSatisfy(
            i ->
                assertThat(mean(result, i, "events_per_second") / mean(result, i, "throughput"))
                    .isCloseTo(3, within(1e-6)));
  }

  @Test
  void aServerIsReadyOnceItsHealthCheckSaysServing() throws Exception {
    method = "grpc.health.v1.Health/Check";
    List<Consumer<Stream>> answers =
        List.of(
            s -> s.headers(true, ":status", "200", "grpc-status", "14"),
            s -> end(begin(s).data(false, "\0\0\0\0\2\10\2")),
            s -> end(begin(s).data(false, "\0\0\0\0\2\10\1")));
    contender(s -> answers.get(s.number() - 1).accept(s));

    bakeoff("wait -T 30", urls.get(0)).expect(0);

    assertThat(servers.get(0).requests(method)).isEqualTo(3);
  }

  @Test
  void aCallThatTimesOutIsNotSentAgain() throws Exception {
    contender(
        s -> {
          if (s.number() == 3) {
            begin(s);
          } else {
            ok(s);
          }
        });

    JsonNode result = load("--streams 2 --request-timeout 2s");

    assertThat(mean(result, 0, "errors_timeout")).isEqualTo(1);
    assertThat(servers.get(0).requests(method)).isEqualTo(10);
  }
}
