package dev.bakeoff.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.Amounts;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.PercentCoding;
import dev.bakeoff.model.Secrets;
import dev.bakeoff.process.Background;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.Shell;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnixDomainSocketAddress;
import java.net.UnknownHostException;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One readiness check, in holdup's syntax. */
public record Check(String scheme, String rest) {
  private static final List<String> SCHEMES =
      List.of(
          "tcp",
          "unix",
          "path",
          "http",
          "https",
          "https+insecure",
          "pg",
          "postgres",
          "postgresql",
          "cmd");
  private static final Pattern ADDRESS =
      Pattern.compile("(?s)(?:([^/]*)@)?(\\[[^\\]]+]|[^:/?\\s]+)(?::(\\d{1,5}))?([/?].*)?");

  /** The checks in one argument, of which any may pass. */
  public static List<Check> anyOf(String argument) {
    List<Check> checks = new ArrayList<>();
    for (String part :
        argument.split(
            ",(?=(?:" + SCHEMES.stream().map(Pattern::quote).collect(joining("|")) + ")://)", -1)) {
      String[] halves = part.split("://", 2);
      if (halves.length < 2 || halves[1].isEmpty() || !SCHEMES.contains(halves[0])) {
        throw new BadInput(
            "'"
                + part
                + "' is not a check: use tcp://, unix://, path://, http://, https://,"
                + " https+insecure://, pg:// or cmd://");
      }
      for (String rest :
          halves[1].split(",", List.of("tcp", "unix", "path").contains(halves[0]) ? -1 : 1)) {
        checks.add(new Check(halves[0], rest));
      }
    }
    checks.stream().filter(Check::isNetwork).forEach(Check::address);
    return checks;
  }

  private boolean isNetwork() {
    return !List.of("unix", "path", "cmd").contains(scheme);
  }

  private Matcher parts() {
    Matcher parts = ADDRESS.matcher(rest);
    if (!parts.matches()
        || (parts.group(3) == null
            ? scheme.equals("tcp")
            : Integer.parseInt(parts.group(3)) > 65535)) {
      throw new BadInput("'" + this + "' needs a host and a port");
    }
    return parts;
  }

  private InetSocketAddress address() {
    Matcher parts = parts();
    return InetSocketAddress.createUnresolved(
        parts.group(2),
        parts.group(3) != null
            ? Integer.parseInt(parts.group(3))
            : scheme.startsWith("p") ? 5432 : scheme.equals("http") ? 80 : 443);
  }

  /** The check that tells whether anyone at all listens where this one looks. */
  Optional<Check> listener() {
    return isNetwork()
        ? Optional.of(new Check("tcp", address().getHostString() + ":" + address().getPort()))
        : Optional.of(this).filter(check -> scheme.equals("unix"));
  }

  /** Empty if it passes; else why not. Paths and commands are relative to {@code directory}. */
  public Optional<String> attempt(Duration timeout, Path directory) {
    int milliseconds = (int) Math.max(1, Math.min(Integer.MAX_VALUE, timeout.toMillis()));
    Future<Boolean> attempt =
        Background.THREADS.submit(
            () -> {
              probe(milliseconds, directory);
              return true;
            });
    try {
      attempt.get(milliseconds, TimeUnit.MILLISECONDS);
      return Optional.empty();
    } catch (ExecutionException e) {
      Throwable cause = requireNonNullElse(e.getCause(), e);
      return Optional.of(
          cause instanceof UnknownHostException
              ? "the host name is not known"
              : String.valueOf(cause.getMessage()).lines().findFirst().orElse(""));
    } catch (TimeoutException | InterruptedException e) {
      attempt.cancel(true);
      // A command must be gone before Bakeoff is.
      LockSupport.parkNanos(scheme.equals("cmd") ? 100_000_000 : 0);
      return Optional.of("no answer in " + Amounts.format(milliseconds / 1e3, "s"));
    }
  }

  private void probe(int milliseconds, Path directory) throws Exception {
    switch (scheme) {
      case "tcp" -> {
        try (Socket socket = new Socket(java.net.Proxy.NO_PROXY)) {
          socket.connect(
              new InetSocketAddress(address().getHostString(), address().getPort()), milliseconds);
          // Polling a closed port in the ephemeral range can connect a socket to itself.
          if (socket.getLocalSocketAddress().equals(socket.getRemoteSocketAddress())) {
            throw new IOException("Connection refused");
          }
        }
      }
      case "unix" ->
          SocketChannel.open(UnixDomainSocketAddress.of(directory.resolve(rest))).close();
      case "path" -> {
        if (!Files.isReadable(directory.resolve(rest))) {
          throw new IOException("it does not exist, or cannot be read");
        }
      }
      case "cmd" -> run(directory);
      case "http", "https", "https+insecure" ->
          HttpCheck.fetch(scheme, parts().group(1), rest.substring(parts().start(2)), milliseconds);
      default -> logIn(milliseconds);
    }
  }

  private void run(Path directory) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(Shell.through(Shell.DEFAULT, rest))
            .directory(directory.toAbsolutePath().toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    OsText.restoreLocale(builder.environment());
    Process command = builder.start();
    try {
      command.getOutputStream().close();
      if (command.waitFor() != 0) {
        throw new IOException("exit code " + command.exitValue());
      }
    } finally {
      Stream.concat(Stream.of(command.toHandle()), command.descendants())
          .toList()
          .forEach(ProcessHandle::destroyForcibly);
    }
  }

  private void logIn(int milliseconds) throws SQLException {
    Properties login = new Properties();
    login.setProperty("loginTimeout", Double.toString(milliseconds / 1e3));
    String[] credentials = requireNonNullElse(parts().group(1), "").split(":", 2);
    for (int i = 0; i < credentials.length && !credentials[i].isEmpty(); i++) {
      login.setProperty(
          i == 0 ? "user" : "password", new String(PercentCoding.decode(credentials[i]), UTF_8));
    }
    DriverManager.getConnection(
            "jdbc:postgresql://"
                + address().getHostString()
                + ":"
                + address().getPort()
                + requireNonNullElse(parts().group(4), "/"),
            login)
        .close();
  }

  @Override
  public String toString() {
    return Secrets.mask(scheme + "://" + rest);
  }
}
