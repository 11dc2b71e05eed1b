package dev.bakeoff.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.testing.ScriptedServer;
import dev.bakeoff.testing.Servers;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.util.Base64;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code bakeoff wait}. */
@Tag("alone")
class WaitIT extends Servers {
  @Test
  void waitBecomesTheCommandOnceAllAreReady() throws Exception {
    try (ScriptedServer server =
            new ScriptedServer(
                call ->
                    call.reply(
                        call.number() < 2
                            ? "HTTP/1.1 503 No\r\nContent-Length: 0\r\n\r\n"
                            : ScriptedServer.OK));
        ServerSocketChannel unix =
            ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                .bind(UnixDomainSocketAddress.of(dir.resolve("socket")))) {
      Running running =
          start(
              "wait -v -i 10ms path://missing,path://. 'cmd://test a,b' unix://socket",
              server.url(),
              server.url().replace("http", "tcp"),
              "--",
              "sh",
              "-c",
              "echo $$; exit 7");
      Result result = running.finish().expect(7);
      assertThat(result.out()).isEqualTo(running.process().pid() + "\n");
      assertThat(result.err()).contains("status 503");
      assertThat(unix.isOpen()).isTrue();
    }
  }

  @Test
  void waitNamesWhatNeverCameUp() throws Exception {
    String flags = "wait -t 0.3 -T 2 path://. pg://me:hunter2@127.0.0.1:" + freePort() + "/db ";
    assertThat(bakeoff(flags + "-- touch ran").expect(1).err())
        .contains("pg://me:***@127.0.0.1", "refused")
        .doesNotContain("path://", "hunter2");
    assertThat(dir.resolve("ran")).doesNotExist();
    assertThat(bakeoff(flags + "-n -- echo anyway").expect(0).out()).isEqualTo("anyway\n");
    bakeoff("wait eval://1").expectRefusal("cmd://");
  }

  @Test
  void httpsIsVerifiedUnlessInsecure() throws Exception {
    int port = freePort();
    nginx(port, "server { listen 127.0.0.1:" + port + " ssl; " + certificate() + " return 200; }");
    bakeoff("wait -T 10 https+insecure://127.0.0.1:" + port).expect(0);
    assertThat(bakeoff("wait -t 1 -T 10 https://localhost:" + port).expect(1).err())
        .contains("certif");
    assertThat(lines("access.log")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"me:50%xz+,me:50%xz+", "me:a%40%C3%A9,me:a@é", "token,token:"})
  void aUrlsCredentialsArriveDecoded(String written, String meant) throws Exception {
    int port = freePort();
    String wanted = "Basic " + Base64.getEncoder().encodeToString(meant.getBytes(UTF_8));
    nginx(
        port,
        "server { listen 127.0.0.1:%d; if ($http_authorization != '%s') { return 401; } return 200; }"
            .formatted(port, wanted));
    String url = "http://" + written + "@127.0.0.1:" + port;
    bakeoff("wait -t 10", url).expect(0);
    bakeoff("load -r 1 -n 1 -c 1 --warmup-time 0", url).expect(0);
  }
}
