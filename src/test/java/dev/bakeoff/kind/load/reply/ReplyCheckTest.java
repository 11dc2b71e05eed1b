package dev.bakeoff.kind.load.reply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.encoder.Encoder;
import com.github.luben.zstd.Zstd;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.traffic.Step;
import dev.bakeoff.plan.Options;
import dev.bakeoff.testing.Given;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyCheckTest {
  private static final String RIGHT = "right";

  private static ReplyCheck check(String text, String sameOutput) {
    Options options =
        Given.options(
            LoadOptions.TABLE,
            "expect-body=" + Objects.toString(text, ""),
            "same-output=" + sameOutput);
    return new ReplyCheck(
        Expectations.of(options, new References()), new Step(0, 0, "", Step.Rules.USUAL, null), 1);
  }

  /** Sends the body in small parts, as a network might. */
  private static String verdict(ReplyCheck check, int status, String encoding, byte[] body) {
    check.reset(0, 0);
    check.status(status);
    if (!encoding.isEmpty()) {
      check.encoding(encoding);
    }
    for (int at = 0; at < body.length; at += 7) {
      check.body(Unpooled.wrappedBuffer(body, at, Math.min(7, body.length - at)));
    }
    return check.finish() == null ? RIGHT : check.describe();
  }

  private static String verdict(ReplyCheck check, String body) {
    return verdict(check, 200, "", body.getBytes(UTF_8));
  }

  private static byte[] encoded(String codings, String text) throws IOException {
    Brotli4jLoader.ensureAvailability();
    byte[] bytes = text.getBytes(UTF_8);
    for (String coding : codings.split(", ", -1)) {
      bytes =
          switch (coding) {
            case "br" -> Encoder.compress(bytes);
            case "zstd" -> Zstd.compress(bytes);
            default -> deflated(bytes, !coding.equals("deflate"));
          };
    }
    return bytes;
  }

  private static byte[] deflated(byte[] bytes, boolean gzip) throws IOException {
    ByteArrayOutputStream sink = new ByteArrayOutputStream();
    try (OutputStream out = gzip ? new GZIPOutputStream(sink) : new DeflaterOutputStream(sink)) {
      out.write(bytes);
    }
    return sink.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "GZIP", "deflate", "br", "zstd", "gzip, br"})
  void aBodyIsCheckedAfterDecoding(String coding) throws IOException {
    ReplyCheck check = check("Hello", "true");
    byte[] hello = encoded(coding, "Hello, world");
    assertThat(verdict(check, "Hello, world")).isEqualTo(RIGHT);
    assertThat(verdict(check, 200, coding, hello)).isEqualTo(RIGHT);
    assertThat(verdict(check, 200, coding, hello)).isEqualTo(RIGHT);
    assertThat(verdict(check, 200, coding, encoded(coding, "Bye")))
        .isEqualTo("no \"Hello\" in: Bye");
    assertThat(verdict(check, 503, coding, hello)).isEqualTo("status 503: Hello, world");
    assertThat(verdict(check, 200, coding, Arrays.copyOf(hello, hello.length - 1)))
        .startsWith("the body is not " + coding);
    assertThat(verdict(check, 200, coding, "Hello, world".getBytes(UTF_8)))
        .startsWith("the body is not " + coding);
  }

  @Test
  void aDifferenceIsShownHoweverLateOrSmall() {
    ReplyCheck check = check("", "exact");
    String page = "line\n".repeat(5000);
    assertThat(verdict(check, page + "end")).isEqualTo(RIGHT);
    assertThat(verdict(check, page + "end\n")).contains("expected: end(the end)", "got: end\\n");
    assertThat(verdict(check, page + "and")).contains("byte 25,001", "expected: end", "got: and");
  }

  @Test
  void jsonIsComparedByValue() throws IOException {
    ReplyCheck check = check("", "json");
    assertThat(verdict(check, "<html>")).startsWith("the body is not JSON");
    assertThat(verdict(check, "{\"a\":[1,2],\"b\":\"é\"}")).isEqualTo(RIGHT);
    String same = "{ \"b\": \"\\u00e9\", \"a\": [1.0, 2e0] }\n";
    assertThat(verdict(check, 200, "gzip", encoded("gzip", same))).isEqualTo(RIGHT);
    assertThat(verdict(check, "{\"a\":[1,\"2\"],\"b\":\"é\"}"))
        .endsWith("at /a/1\nexpected: 2\n     got: \"2\"");
  }
}
