package dev.bakeoff.kind.load.driver.http;

import static io.netty.handler.codec.http2.Http2Error.CANCEL;
import static io.netty.handler.codec.http2.Http2Error.INTERNAL_ERROR;
import static io.netty.handler.codec.http2.Http2Error.NO_ERROR;
import static io.netty.handler.codec.http2.Http2Error.REFUSED_STREAM;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bakeoff.testing.Cli;
import dev.bakeoff.testing.ScriptedHttp2Server;
import dev.bakeoff.testing.ScriptedHttp2Server.Stream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which HTTP/2 replies are right, which are errors, and which requests are sent again. */
class LoadHttp2IT extends Cli {
  private final ScriptedHttp2Server server = new ScriptedHttp2Server();
  private final List<String> urls = new ArrayList<>();
  private final List<String> reasons = new ArrayList<>();

  @AfterEach
  void stopServer() {
    server.close();
  }

  private JsonNode load(String flags) throws Exception {
    return bakeoff(
            "load --http2 -r 1 -n 10 -c 1 --warmup-time 0 --summary - " + flags,
            urls.toArray(String[]::new))
        .first();
  }

  /** Adds a contender that answers one request rightly, the next by {@code script}, and so on. */
  private void everySecond(String name, Consumer<Stream> script) {
    urls.add(server.on(name, s -> (s.number() % 2 == 0 ? script : ok()).accept(s)));
  }

  private static Consumer<Stream> ok() {
    return Stream::ok;
  }

  private void error(String reason, Consumer<Stream> script) {
    reasons.add(reason);
    everySecond("e" + reasons.size(), script);
  }

  @Test
  void resetsAndMalformedRepliesAreErrors() throws Exception {
    error("INTERNAL_ERROR", s -> s.reset(INTERNAL_ERROR));
    error("CANCEL", s -> s.reset(CANCEL));
    error("NO_ERROR", s -> s.status("200").data(false, "He").reset(NO_ERROR));
    error("REFUSED_STREAM", s -> s.status("200").reset(REFUSED_STREAM));
    error("cut short", s -> s.goAway(s.id(), INTERNAL_ERROR).hangUp());
    error("cut short", s -> s.status("200").data(false, "He").hangUp());
    error("should have 5", s -> s.headers(true, ":status", "200", "content-length", "5"));
    error(
        "content-length",
        s -> s.headers(false, ":status", "200", "content-length", "5").data(true, "He"));
    error("should have 0", s -> s.status("204").data(true, "Hello"));
    error("interim", s -> s.headers(true, ":status", "103"));
    error("101", s -> s.status("101").ok());
    error("before its status", s -> s.data(false, "Hello").headers(true, ":status", "200"));
    error("no valid status", s -> s.headers(true, ":status", "2x0"));
    error("no valid status", s -> s.headers(true, "server", "x"));
    error("second set", s -> s.status("500").headers(true, ":status", "200"));
    error("grpc-status 13", s -> s.status("200").headers(true, "grpc-status", "13"));
    JsonNode result = load("");
    for (int i = 0; i < reasons.size(); i++) {
      assertThat(each(result, "reason").get(i)).contains(reasons.get(i));
      assertThat(mean(result, i, "error_rate")).as(reasons.get(i)).isEqualTo(0.5);
      assertThat(server.requests("e" + (i + 1))).as(reasons.get(i)).isEqualTo(10);
    }
  }

  @Test
  void interimRepliesTrailersAndAGracefulEndAreRight() throws Exception {
    everySecond("hints", s -> s.status("100").status("103").ok());
    everySecond(
        "trailers", s -> s.status("200").data(false, "Hello").headers(true, "grpc-status", "0"));
    everySecond("reset-after", s -> s.ok().reset(NO_ERROR));
    everySecond("last", s -> s.goAway(s.id(), NO_ERROR).ok().hangUp());
    JsonNode result = load("-d x --expect-body Hello");
    assertThat(each(result, "status")).as("%s", each(result, "reason")).containsOnly("ok");
    assertThat(server.requests("last")).isEqualTo(10);
  }

  @Test
  void aReplyToHeadHasALengthAndNoBody() throws Exception {
    urls.add(server.on("head", s -> s.headers(true, ":status", "200", "content-length", "5")));
    assertThat(each(load("--method HEAD"), "status")).containsExactly("ok");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-d order", "-d order --upload-pause 1ms"})
  void whatWasNotProcessedIsSentAgain(String flags) throws Exception {
    everySecond("refused", s -> s.reset(REFUSED_STREAM));
    everySecond("goaway", s -> s.goAway(s.id() - 2, NO_ERROR).hangUp());
    urls.add(server.on("always-refused", s -> s.reset(REFUSED_STREAM)));
    urls.add(server.on("always-goaway", s -> s.goAway(0, NO_ERROR)));
    JsonNode result = load(flags);
    assertThat(each(result, "status")).containsExactly("ok", "ok", "failed", "failed");
    assertThat(each(result, "reason").get(2)).contains("20 times: REFUSED_STREAM");
    assertThat(each(result, "reason").get(3)).contains("20 times: GOAWAY");
    assertThat(mean(result, 1, "requests")).isEqualTo(10);
    assertThat(List.of("refused", "goaway", "always-refused", "always-goaway"))
        .map(server::requests)
        .containsExactly(19, 19, 200, 200);
  }
}
