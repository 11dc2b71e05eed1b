package dev.bakeoff.load;

import dev.bakeoff.load.driver.Request;
import dev.bakeoff.load.driver.Target;
import dev.bakeoff.process.Proc;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** Tells that a target is absent, without connecting to one that is there. */
final class Listeners {
  private static final String LISTENING = "0A";
  private static final int CONNECT_MILLISECONDS = 200;

  private Listeners() {}

  /** False where only a connection could tell, as for another machine. */
  static boolean noneFor(Request request) {
    Path socket = request.route().unixSocket();
    Target target = request.target();
    if (socket != null) {
      return Files.notExists(socket);
    }
    if (target.host().isEmpty()) {
      return false;
    }
    try {
      InetAddress host = InetAddress.getByName(target.host());
      // A firewall rule can forward a port that is not listed.
      return host.isLoopbackAddress() && isUnlisted(target.port()) && refuses(host, target.port());
    } catch (UnknownHostException e) {
      return true;
    }
  }

  private static boolean isUnlisted(int port) {
    String table = Proc.read("/proc/net/tcp") + Proc.read("/proc/net/tcp6");
    String ending = String.format(Locale.ROOT, ":%04X", port);
    return !table.isEmpty()
        && table.lines().map(Proc::words).noneMatch(row -> listens(row, ending));
  }

  private static boolean listens(List<String> row, String addressEnding) {
    return row.size() > 3 && row.get(1).endsWith(addressEnding) && row.get(3).equals(LISTENING);
  }

  private static boolean refuses(InetAddress host, int port) {
    try (Socket socket = new Socket()) {
      socket.connect(new InetSocketAddress(host, port), CONNECT_MILLISECONDS);
      return false;
    } catch (IOException e) {
      return e instanceof ConnectException;
    }
  }
}
