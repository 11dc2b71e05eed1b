package dev.bakeoff.kind.load.reply;

import static dev.bakeoff.kind.load.driver.EventFormat.JSON_LINES;
import static dev.bakeoff.kind.load.driver.EventFormat.SERVER_SENT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.encoder.BrotliOutputStream;
import com.github.luben.zstd.ZstdOutputStream;
import dev.bakeoff.kind.load.driver.EventFormat;
import dev.bakeoff.kind.load.traffic.Step;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventStreamTest {
  private static final long ALL = Long.MAX_VALUE;

  private final Random random = new Random(1);
  private ReplyCheck check;

  private EventStream stream(EventFormat format, long most) {
    check =
        new ReplyCheck(
            new Expectations(code -> true, null, null, true, false, true, most),
            new Step(0, 0, "", Step.Rules.USUAL, null),
            1);
    check.reset(0, 0);
    return new EventStream(format, check);
  }

  /** Sends the bytes in packets of random sizes, until the stream has enough. */
  private void send(EventStream stream, byte[] bytes) {
    int largest = 1 << random.nextInt(8);
    for (int at = 0; at < bytes.length && !stream.hasEnough(); ) {
      int size = Math.min(1 + random.nextInt(largest), bytes.length - at);
      stream.body(Unpooled.wrappedBuffer(bytes).setIndex(at, at + size));
      at += size;
    }
  }

  private long events(EventFormat format, String body) {
    return events(format, body, ALL);
  }

  private long events(EventFormat format, String body, long most) {
    EventStream stream = stream(format, most);
    send(stream, body.getBytes(UTF_8));
    stream.ended();
    return stream.events();
  }

  private String checkedBody() {
    return new String(check.keptBody(), UTF_8);
  }

  @Test
  void theContentTypeAloneMakesAStream() {
    assertThat(EventFormat.of("Text/Event-Stream ; charset=utf-8")).isEqualTo(SERVER_SENT);
    assertThat(EventFormat.of("application/x-ndjson;charset=utf-8")).isEqualTo(JSON_LINES);
    assertThat(EventFormat.of("application/jsonl")).isEqualTo(JSON_LINES);
    assertThat(EventFormat.of("application/json")).isNull();
    assertThat(EventFormat.of("text/event-streams")).isNull();
    assertThat(EventFormat.of("")).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "data: a\n\n",
        "data:a\r\r",
        "data: a\r\n\r\n",
        "\uFEFFdata: a\n\n",
        "data: a\r\ndata: b\r\n\r\n",
        "\n\n: hello\n\nretry: 5\n\nid: 1\nevent: token\ndata: a\n\n\n",
        "event: ping\ndata: {}\n\ndata: a\n\ndata: [DONE]\n\n",
        "data: [DONE] and more\n\n",
        "data: a\n\ndata: unfinished\n"
      })
  void oneServerSentEvent(String body) {
    assertThat(events(SERVER_SENT, body)).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ": data: a\n\n",
        "data\n\ndata:\n\ndata: \n\n",
        "data: a\r\n",
        "Data: a\n\n data: a\n\ndatum: a\n\n",
        "data: {}\nevent:heartbeat\n\n",
        "\n\uFEFFdata: a\n\n"
      })
  void noServerSentEvent(String body) {
    assertThat(events(SERVER_SENT, body)).isZero();
  }

  @Test
  void jsonLinesAreThoseThatAreNotBlank() {
    assertThat(events(JSON_LINES, "\uFEFF\n{}\r\n \r\n\n[1]\n2")).isEqualTo(3);
    assertThat(events(JSON_LINES, "\n \n")).isZero();
    assertThat(events(JSON_LINES, "\036{\n \"a\\\"}\": [\n1]\n}\n\0362\n\036{\n")).isEqualTo(2);
  }

  @Test
  void neitherPacketsNorLineEndsChangeTheEventsOrWhereTheLastWantedOneEnds() {
    List<String> events =
        List.of(
            "data: x|", "id: 7|data:é|data|", "event: token|: note|data: " + "y".repeat(90) + "|");
    List<String> others = List.of("", ": hi|", "event: a|", "event: ping|data: {}|", "data:|");
    for (int run = 0; run < 2000; run++) {
      String end = List.of("\n", "\r", "\r\n").get(random.nextInt(3));
      int most = 1 + random.nextInt(6);
      StringBuilder body = new StringBuilder(random.nextBoolean() ? "\uFEFF" : "");
      String wanted = null;
      int written = 0;
      for (int blocks = random.nextInt(12); blocks > 0; blocks--) {
        boolean isEvent = random.nextBoolean();
        List<String> from = isEvent ? events : others;
        body.append(from.get(random.nextInt(from.size())).replace("|", end));
        if (isEvent && ++written == most) {
          // The CR of a CRLF ends the event already, since the LF may be long in coming.
          wanted = body.toString() + end.charAt(0);
        }
        body.append(end);
      }
      String whole = body + (random.nextBoolean() ? "data: unfinished" + end : "");
      assertThat(events(SERVER_SENT, whole)).as(whole).isEqualTo(written);
      assertThat(events(SERVER_SENT, whole, most)).isEqualTo(Math.min(most, written));
      assertThat(checkedBody()).isEqualTo(wanted == null ? whole : wanted);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "deflate", "br", "zstd", "identity"})
  void aCompressedEventCountsAsSoonAsItIsFlushed(String coding) throws IOException {
    Brotli4jLoader.ensureAvailability();
    ByteArrayOutputStream wire = new ByteArrayOutputStream();
    EventStream stream = stream(SERVER_SENT, 3);
    stream.encoding(coding);
    try (OutputStream out =
        switch (coding) {
          case "gzip" -> new GZIPOutputStream(wire, true);
          case "deflate" -> new DeflaterOutputStream(wire, true);
          case "br" -> new BrotliOutputStream(wire);
          case "zstd" -> new ZstdOutputStream(wire);
          default -> wire;
        }) {
      for (int event = 1; event <= 3; event++) {
        out.write(("data: " + event + "\n\n" + (event == 3 ? "data: 4\n\n" : "")).getBytes(UTF_8));
        out.flush();
        send(stream, wire.toByteArray());
        wire.reset();
        assertThat(stream.events()).isEqualTo(event);
      }
    }
    assertThat(check.finish()).isNull();
    assertThat(checkedBody()).isEqualTo("data: 1\n\ndata: 2\n\ndata: 3\n\n");
    stream.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "deflate", "br", "zstd"})
  void aStreamThatIsNotInItsCodingIsWrong(String coding) {
    EventStream stream = stream(SERVER_SENT, ALL);
    stream.encoding(coding);
    send(stream, "data: this is plain\n\n".repeat(9).getBytes(UTF_8));
    assertThat(check.finish()).isEqualTo(ErrorKind.BODY);
    assertThat(check.describe()).startsWith("the body is not " + coding);
    stream.close();
  }
}
