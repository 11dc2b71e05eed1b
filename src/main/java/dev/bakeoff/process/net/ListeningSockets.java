package dev.bakeoff.process.net;

import dev.bakeoff.process.Proc;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Finds this machine's listening sockets in Linux's {@code /proc}. On other systems it finds none.
 */
public final class ListeningSockets {
  private static final String LISTENING = "0A";

  /** A TCP socket that accepts connections. Its inode links it to the processes that hold it. */
  public record Listener(InetAddress address, String inode) {
    /**
     * Whether this socket is certain to accept connections to {@code other}. One bound to all IPv6
     * addresses may accept IPv4 too, but {@code /proc} does not say, so that does not count.
     */
    public boolean surelyAccepts(InetAddress other) {
      return address.equals(other)
          || (address.isAnyLocalAddress() && address.getClass() == other.getClass());
    }
  }

  private ListeningSockets() {}

  public static boolean areListed() {
    return Files.isReadable(Path.of("/proc/net/tcp"));
  }

  public static List<Listener> onPort(int port) {
    String ending = String.format(Locale.ROOT, ":%04X", port);
    List<Listener> listeners = new ArrayList<>();
    for (String table : List.of("/proc/net/tcp", "/proc/net/tcp6")) {
      for (List<String> row : listeningRows(table)) {
        if (row.get(1).endsWith(ending)) {
          listeners.add(new Listener(address(row.get(1).replace(ending, "")), row.get(9)));
        }
      }
    }
    return listeners;
  }

  /**
   * The kernel lists listening sockets first, so this stops at the first other row. That avoids
   * reading the thousands of connections that a load test leaves behind.
   */
  private static List<List<String>> listeningRows(String table) {
    try (Stream<String> lines = Files.lines(Path.of(table), StandardCharsets.ISO_8859_1)) {
      return lines
          .skip(1)
          .map(Proc::words)
          .takeWhile(row -> row.size() > 9 && row.get(3).equals(LISTENING))
          .toList();
    } catch (IOException | UncheckedIOException absent) {
      return List.of();
    }
  }

  /** The table prints an address as 32-bit words in the machine's own byte order. */
  private static InetAddress address(String hex) {
    ByteBuffer bytes = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
    for (int i = 0; i < hex.length(); i += 8) {
      bytes.putInt(Integer.parseUnsignedInt(hex, i, i + 8, 16));
    }
    try {
      return InetAddress.getByAddress(bytes.array());
    } catch (UnknownHostException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The inodes of the unix sockets at a path, which their server may have given as relative. */
  public static List<String> inodesAt(Path socket) {
    String wanted = socket.toAbsolutePath().normalize().toString();
    return Proc.read("/proc/net/unix")
        .lines()
        .map(line -> line.split(" +", 8))
        .filter(row -> row.length == 8)
        .filter(
            row -> wanted.equals(row[7]) || wanted.endsWith("/" + row[7].replaceFirst("^\\./", "")))
        .map(row -> row[6])
        .toList();
  }

  /** The processes that hold any of these sockets. Only root can see those of other users. */
  public static List<Integer> holders(Collection<String> inodes) {
    List<String> links = inodes.stream().map(inode -> "socket:[" + inode + "]").toList();
    return Proc.list("/proc").stream()
        .filter(name -> !links.isEmpty() && name.matches("\\d+"))
        .filter(pid -> holdsAny(pid, links))
        .map(Integer::valueOf)
        .toList();
  }

  private static boolean holdsAny(String pid, List<String> links) {
    String folder = "/proc/" + pid + "/fd";
    return Proc.list(folder).stream().anyMatch(fd -> links.contains(link(Path.of(folder, fd))));
  }

  private static String link(Path descriptor) {
    try {
      return Files.readSymbolicLink(descriptor).toString();
    } catch (IOException closed) {
      return "";
    }
  }
}
