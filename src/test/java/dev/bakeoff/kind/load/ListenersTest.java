package dev.bakeoff.kind.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.kind.load.options.Destinations;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.Place;
import dev.bakeoff.process.Launchers;
import dev.bakeoff.process.Proc;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListenersTest {
  private Options options = Options.NONE;
  @TempDir Path dir;

  private Destination destination(String url) {
    return Destinations.of(
        new ContenderSpec(
            url, url, Map.of(), options, List.of(), dir, null, null, Place.COMMAND_LINE));
  }

  private boolean absent(String url) {
    return Listeners.noneFor(destination(url));
  }

  @Test
  void aListenerIsSeenWithoutAConnection() throws IOException {
    assumeTrue(Launchers.isLinux(), "needs Linux");
    String url;
    try (ServerSocketChannel server = ServerSocketChannel.open()) {
      server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      server.configureBlocking(false);
      url = "http://127.0.0.1:" + server.socket().getLocalPort();
      assertThat(absent(url)).isFalse();
      assertThat(server.accept()).isNull();
    }
    assertThat(absent(url)).isTrue();
  }

  private List<Integer> processes(String url) {
    Destination destination = destination("http://localhost/");
    return Listeners.processesFor(Target.parse(url, false), destination.route());
  }

  @Test
  void theProcessThatListensIsFound() throws IOException {
    assumeTrue(Launchers.isLinux(), "needs Linux");
    try (ServerSocketChannel tcp = ServerSocketChannel.open();
        ServerSocketChannel unix = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      tcp.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      int port = tcp.socket().getLocalPort();
      assertThat(processes("http://localhost:" + port)).containsExactly(Proc.self());
      assertThat(processes("jdbc:postgresql://127.0.0.1:" + port + "/db"))
          .containsExactly(Proc.self());
      options = options.with(LoadOptions.UNIX_SOCKET, Path.of("socket"));
      assertThat(processes("http://localhost/")).isEmpty();
      unix.bind(UnixDomainSocketAddress.of(dir.resolve("socket")));
      assertThat(processes("http://localhost/")).containsExactly(Proc.self());
    }
  }

  @Test
  void aUnixSocketIsAbsentUntilItsFileExists() throws IOException {
    options = options.with(LoadOptions.UNIX_SOCKET, Path.of("socket"));
    assertThat(absent("http://localhost/")).isTrue();
    Files.createFile(dir.resolve("socket"));
    assertThat(absent("http://localhost/")).isFalse();
  }
}
