package dev.bakeoff.process.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bakeoff.process.Background;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.StandardConstants;

/** Reaches a host by name as curl does: at whichever of its addresses answers. */
public final class Hosts {
  /** How long to wait for one address before also trying the next. */
  private static final long HEAD_START_MILLISECONDS = 200;

  private Hosts() {}

  /** The name localhost, and names under it, mean both loopback addresses (RFC 6761, 6.3). */
  public static List<InetAddress> addresses(String host) throws IOException {
    boolean localhost = host.matches("(?i)(.+\\.)?localhost\\.?");
    Set<InetAddress> addresses = new LinkedHashSet<>();
    try {
      addresses.addAll(List.of(InetAddress.getAllByName(host)));
    } catch (UnknownHostException e) {
      if (!localhost) {
        throw e;
      }
    }
    if (localhost) {
      for (String literal : List.of("127.0.0.1", "::1")) {
        InetAddress loopback = InetAddress.getByName(literal);
        if (isLocal(loopback)) {
          addresses.add(loopback);
        }
      }
    }
    if (addresses.isEmpty()) {
      throw new UnknownHostException(host);
    }
    return List.copyOf(addresses);
  }

  /** Whether the address is one of this machine's. IPv6's loopback may be switched off. */
  public static boolean isLocal(InetAddress address) throws SocketException {
    return (address.isLoopbackAddress() && address.getAddress().length == 4)
        || NetworkInterface.getByInetAddress(address) != null;
  }

  /**
   * The address to use for a host. It connects to find out only when no local listening socket
   * settles the choice.
   */
  public static InetSocketAddress choose(String host, int port, Duration timeout)
      throws IOException {
    List<InetAddress> addresses = addresses(host);
    if (addresses.size() == 1) {
      return new InetSocketAddress(addresses.get(0), port);
    }
    List<ListeningSockets.Listener> listeners = ListeningSockets.onPort(port);
    for (InetAddress address : addresses) {
      if (!isLocal(address)) {
        break;
      }
      if (listeners.stream().anyMatch(listener -> listener.surelyAccepts(address))) {
        return new InetSocketAddress(address, port);
      }
    }
    try (Socket socket = connect(addresses, port, timeout)) {
      return new InetSocketAddress(socket.getInetAddress(), port);
    }
  }

  /** The first connection that any of the addresses accepts. */
  public static Socket connect(List<InetAddress> addresses, int port, Duration timeout)
      throws IOException {
    List<Socket> sockets = new ArrayList<>();
    CompletionService<Socket> attempts = new ExecutorCompletionService<>(Background.THREADS);
    List<IOException> failures = new ArrayList<>();
    try {
      while (failures.size() < addresses.size()) {
        if (sockets.size() < addresses.size()) {
          InetSocketAddress next = new InetSocketAddress(addresses.get(sockets.size()), port);
          Socket socket = new Socket(Proxy.NO_PROXY);
          sockets.add(socket);
          attempts.submit(() -> connected(socket, next, timeout));
        }
        Future<Socket> ended = attempts.poll(HEAD_START_MILLISECONDS, TimeUnit.MILLISECONDS);
        try {
          if (ended != null) {
            Socket winner = Background.await(ended);
            sockets.remove(winner);
            return winner;
          }
        } catch (IOException e) {
          failures.add(e);
        }
      }
      throw failures.stream()
          .filter(ConnectException.class::isInstance)
          .findFirst()
          .orElse(failures.get(0));
    } catch (InterruptedException e) {
      throw new IOException("connecting was given up", e);
    } finally {
      for (Socket loser : sockets) {
        loser.close();
      }
    }
  }

  private static Socket connected(Socket socket, InetSocketAddress address, Duration timeout)
      throws IOException {
    socket.connect(address, (int) Math.max(1, Math.min(Integer.MAX_VALUE, timeout.toMillis())));
    // Polling a closed port in the ephemeral range can connect a socket to itself.
    if (socket.getLocalSocketAddress().equals(socket.getRemoteSocketAddress())) {
      throw new ConnectException("Connection refused");
    }
    return socket;
  }

  /**
   * The server names to send in a TLS handshake: any host name, but never an IP address (RFC 6066,
   * 3). Java's default would leave out names that have no dot or have an underscore.
   */
  public static List<SNIServerName> serverNames(String host) {
    if (host.contains(":") || host.matches("[\\d.]+")) {
      return List.of();
    }
    byte[] name = host.toLowerCase(Locale.ROOT).replaceFirst("\\.$", "").getBytes(US_ASCII);
    return List.of(new SNIServerName(StandardConstants.SNI_HOST_NAME, name) {});
  }
}
