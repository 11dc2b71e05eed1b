package dev.bakeoff.kind.load;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.process.net.Hosts;
import dev.bakeoff.process.net.ListeningSockets;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells who listens at a target, without connecting to one that is there. */
public final class Listeners {
  private static final Duration CONNECT_TIMEOUT = Duration.ofMillis(200);
  private static final Pattern DATABASE = Pattern.compile("//\\[?([^/]+?)]?:(\\d{1,5})(?:[/?;]|$)");

  private Listeners() {}

  /** False where only a connection could tell, as for another machine. */
  public static boolean noneFor(Destination destination) {
    Path socket = destination.route().unixSocket();
    Target target = destination.target();
    if (socket != null) {
      return Files.notExists(socket);
    }
    if (target.host().isEmpty()) {
      return false;
    }
    try {
      List<InetAddress> addresses = Hosts.addresses(target.address());
      if (addresses.stream().allMatch(InetAddress::isLoopbackAddress)
          && ListeningSockets.areListed()
          && ListeningSockets.onPort(target.port()).isEmpty()) {
        // A firewall rule can forward a port that is not listed.
        Hosts.connect(addresses, target.port(), CONNECT_TIMEOUT).close();
      }
      return false;
    } catch (IOException e) {
      return e instanceof ConnectException || e instanceof UnknownHostException;
    }
  }

  /** The processes on this machine that listen at the target, as far as they can be seen. */
  static List<Integer> processesFor(Target target, Destination.Route route) {
    if (route.unixSocket() != null) {
      return ListeningSockets.holders(ListeningSockets.inodesAt(route.unixSocket()));
    }
    if (!target.host().isEmpty()) {
      return processesAt(target.address(), target.port());
    }
    Matcher database = DATABASE.matcher(target.url());
    return database.find()
        ? processesAt(database.group(1), Integer.parseInt(database.group(2)))
        : List.of();
  }

  private static List<Integer> processesAt(String host, int port) {
    try {
      return Hosts.isLocal(Hosts.addresses(host).get(0))
          ? ListeningSockets.holders(
              ListeningSockets.onPort(port).stream().map(ListeningSockets.Listener::inode).toList())
          : List.of();
    } catch (IOException unknown) {
      return List.of();
    }
  }
}
