package dev.bakeoff.kind.load.driver;

import dev.bakeoff.io.Url;
import dev.bakeoff.kind.load.driver.sql.JdbcDriver;
import dev.bakeoff.process.OsText;
import dev.bakeoff.service.postgresql.PostgresqlUrl;
import dev.bakeoff.text.BadInput;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A URL, taken apart.
 *
 * @param host without the brackets of IPv6
 * @param address the host to connect to, which {@code --resolve} may have changed
 * @param path with its query, in ASCII
 */
public record Target(
    String url,
    Protocol protocol,
    @Nullable String userInfo,
    String host,
    String address,
    int port,
    String authority,
    String path) {
  /** Over a Unix socket, the port only shows in CGI's variables. */
  private static final int NOMINAL_PORT = 80;

  public static Target parse(String given, boolean overUnixSocket) {
    String url = PostgresqlUrl.asJdbc(given, OsText.userEnvironment());
    Optional<Protocol> opaque = Protocols.readingItsOwn(url);
    if (opaque.isPresent()) {
      return new Target(url, opaque.get(), null, "", "", 0, "", "");
    }
    Url parts = Url.parse(url);
    Protocol protocol = Protocols.forScheme(parts.scheme());
    int port =
        parts.portOr(
            (protocol.usualPort() == 0 && overUnixSocket) ? NOMINAL_PORT : protocol.usualPort());
    if (port == 0) {
      throw new BadInput(Url.quoted(url) + " needs a port from 1 to 65535");
    }
    return new Target(
        url,
        protocol,
        parts.userInfo(),
        parts.host(),
        parts.host(),
        port,
        parts.hostAndPort(),
        parts.requestTarget());
  }

  /** A stand-in on this machine. It gets no path, since the contender's may have placeholders. */
  public Target atLoopback(int other) {
    return new Target(url, protocol, userInfo, "127.0.0.1", "127.0.0.1", other, authority, "/");
  }

  public Target resolvedTo(String other) {
    return new Target(url, protocol, userInfo, host, other, port, authority, path);
  }

  /** A database inside Bakeoff's own process, whose work is Bakeoff's CPU time. */
  public boolean isEmbedded() {
    return protocol.has(Feature.QUERIES) && JdbcDriver.isEmbedded(url);
  }
}
