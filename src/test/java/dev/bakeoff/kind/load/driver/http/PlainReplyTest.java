package dev.bakeoff.kind.load.driver.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.kind.load.driver.socket.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainReplyTest {
  private static final String[] STATUS_LINES = {
    "HTTP/1.1 200 OK",
    "HTTP/1.1 200 OK",
    "HTTP/1.1 404 ",
    "HTTP/1.0 200 OK",
    "HTTP/1.1 204 No",
    "HTTP/1.1 304 No",
    "HTTP/1.1 100 Go",
    "HTTP/1.1 205 X"
  };
  private static final String[] HEADERS = {
    "Server: x",
    "Date: a:b",
    "X:",
    "Connection: keep-alive",
    "CONNECTION:Keep-Alive",
    "Connection: close",
    "Connection: keep-alive, close",
    "Transfer-Encoding: chunked",
    "Content-Encoding: gzip",
    "Content-Length: 2",
    "content-length : 3",
    " folded",
    "Upgrade: websocket"
  };
  private static final String NOISE = "\r\n\t :0159-+aH\0\u007f\u00ff";

  private static String reply(Random random) {
    String body = "ab\r\n\r\nc".substring(0, random.nextInt(8));
    List<String> lines = new ArrayList<>(List.of("Content-Length: " + body.length()));
    random.ints(random.nextInt(3), 0, HEADERS.length).forEach(i -> lines.add(HEADERS[i]));
    Collections.shuffle(lines, random);
    StringBuilder text =
        new StringBuilder(
            STATUS_LINES[random.nextInt(STATUS_LINES.length)]
                + "\r\n"
                + String.join("\r\n", lines)
                + "\r\n\r\n"
                + body);
    for (int changes = random.nextInt(3); changes > 0; changes--) {
      int at = random.nextInt(text.length());
      text.replace(
          at,
          at + random.nextInt(2),
          random.nextBoolean() ? "" : "" + NOISE.charAt(random.nextInt(NOISE.length())));
    }
    return text.toString();
  }

  @Test
  void whateverTheShortPathTakesNettyReadsAlike() {
    Random random = new Random(1);
    PlainReply plain = new PlainReply();
    int taken = 0;
    for (int i = 0; i < 100_000; i++) {
      String text = reply(random);
      ByteBuf bytes = Wire.ascii(text);
      if (!plain.read(bytes)) {
        assertThat(bytes.readerIndex()).isZero();
        continue;
      }
      taken++;
      EmbeddedChannel netty =
          new EmbeddedChannel(new HttpResponseDecoder(HttpReplies.decoding(false)));
      netty.writeInbound(Wire.ascii(text));
      HttpResponse head = netty.readInbound();
      LastHttpContent rest = netty.readInbound();
      assertThat(
              List.of(
                  head.decoderResult().isSuccess(),
                  head.status().code(),
                  HttpUtil.isKeepAlive(head),
                  head.headers().contains("content-encoding")))
          .as(text)
          .isEqualTo(List.of(true, plain.status(), true, false));
      assertThat(rest.content()).as(text).isEqualTo(bytes);
      assertThat(netty.inboundMessages()).as(text).isEmpty();
    }
    assertThat(taken).isBetween(2_000, 50_000);
  }
}
