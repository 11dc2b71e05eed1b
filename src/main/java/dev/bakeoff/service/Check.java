package dev.bakeoff.service;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.RedisUrl;
import dev.bakeoff.io.Url;
import dev.bakeoff.process.Background;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.Prelude;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.net.ConnectionErrors;
import dev.bakeoff.process.net.Hosts;
import dev.bakeoff.process.net.NetworkLibraries;
import dev.bakeoff.service.postgresql.PostgresqlUrl;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.UnixDomainSocketAddress;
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
import java.util.regex.Pattern;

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
          "grpc",
          "pg",
          "postgres",
          "postgresql",
          "redis",
          "rediss",
          "rediss+insecure",
          "cmd");

  static {
    NetworkLibraries.configure();
  }

  /** The checks in one argument, of which any may pass. */
  public static List<Check> anyOf(String argument) {
    List<Check> checks = new ArrayList<>();
    for (String part :
        argument.split(
            ",(?=(?:" + SCHEMES.stream().map(Pattern::quote).collect(joining("|")) + ")://)", -1)) {
      String[] halves = part.split("://", 2);
      if (halves.length < 2 || halves[1].isEmpty() || !SCHEMES.contains(halves[0])) {
        throw new BadInput(
            Url.quoted(part)
                + " is not a check: use tcp://, unix://, path://, http://, https://,"
                + " https+insecure://, grpc://, pg://, redis://, rediss:// or cmd://");
      }
      for (String rest :
          halves[1].split(",", List.of("tcp", "unix", "path").contains(halves[0]) ? -1 : 1)) {
        checks.add(new Check(halves[0], rest));
      }
    }
    checks.stream().filter(Check::isNetwork).forEach(Check::port);
    return checks;
  }

  private boolean isNetwork() {
    return !List.of("unix", "path", "cmd").contains(scheme);
  }

  private boolean isDatabase() {
    return List.of("pg", "postgres", "postgresql").contains(scheme);
  }

  private PostgresqlUrl database() {
    return PostgresqlUrl.parse(scheme + "://" + rest, OsText.userEnvironment());
  }

  private Url url() {
    return Url.parse(scheme + "://" + rest);
  }

  private int port() {
    if (isDatabase()) {
      return database().port();
    }
    if (scheme.startsWith("redis")) {
      RedisUrl.login(url().userInfo(), url().requestTarget());
      return url().portOr(RedisUrl.USUAL_PORT);
    }
    if (url().port() == Url.NO_PORT && List.of("tcp", "grpc").contains(scheme)) {
      throw new BadInput("'" + this + "' needs a host and a port");
    }
    return url().portOr(scheme.equals("http") ? 80 : 443);
  }

  /** The same check, without verifying a certificate. */
  public Check insecure() {
    return SCHEMES.contains(scheme + "+insecure") ? new Check(scheme + "+insecure", rest) : this;
  }

  /** The check that tells whether anyone at all listens where this one looks. */
  Optional<Check> listener() {
    if (isDatabase()) {
      return Optional.of(new Check("tcp", database().hostAndPort()));
    }
    return isNetwork()
        ? Optional.of(new Check("tcp", url().bracketedHost() + ":" + port()))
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
          cause instanceof SQLException
              ? String.valueOf(cause.getMessage()).lines().findFirst().orElse("")
              : ConnectionErrors.describe(cause));
    } catch (TimeoutException | InterruptedException e) {
      attempt.cancel(true);
      // A command must be gone before Bakeoff is.
      LockSupport.parkNanos(scheme.equals("cmd") ? 100_000_000 : 0);
      return Optional.of("no answer in " + Amounts.format(milliseconds / 1e3, "s"));
    }
  }

  private void probe(int milliseconds, Path directory) throws Exception {
    switch (scheme) {
      case "tcp" -> connect(milliseconds).close();
      case "unix" ->
          SocketChannel.open(UnixDomainSocketAddress.of(directory.resolve(rest))).close();
      case "path" -> {
        if (!Files.isReadable(directory.resolve(rest))) {
          throw new IOException("it does not exist, or cannot be read");
        }
      }
      case "cmd" -> run(directory);
      case "http", "https", "https+insecure" -> {
        try (Socket socket = connect(milliseconds)) {
          socket.setSoTimeout(milliseconds);
          HttpCheck.fetch(url(), socket);
        }
      }
      case "redis", "rediss", "rediss+insecure" -> {
        try (Socket socket = connect(milliseconds)) {
          socket.setSoTimeout(milliseconds);
          RedisCheck.ping(url(), socket);
        }
      }
      case "grpc" -> {
        try (Socket socket = connect(milliseconds)) {
          socket.setSoTimeout(milliseconds);
          GrpcCheck.ask(url(), socket);
        }
      }
      default -> logIn(milliseconds);
    }
  }

  private Socket connect(int milliseconds) throws IOException {
    return Hosts.connect(Hosts.addresses(url().host()), port(), Duration.ofMillis(milliseconds));
  }

  private void run(Path directory) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(
                Prelude.withUserLimit(Shell.through(Shell.DEFAULT, rest), System.getenv()))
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
      Proc.killTree(command);
    }
  }

  private void logIn(int milliseconds) throws IOException, SQLException {
    Properties login = new Properties();
    login.setProperty("loginTimeout", Double.toString(milliseconds / 1e3));
    PostgresqlUrl url = database();
    DriverManager.getConnection(url.jdbcAt(address(url, milliseconds)), login).close();
  }

  /** The driver tries only a name's first address, so it is given any other as a number. */
  private static String address(PostgresqlUrl url, int milliseconds) throws IOException {
    InetAddress chosen =
        Hosts.choose(url.host(), url.port(), Duration.ofMillis(milliseconds)).getAddress();
    // The name is kept where it can be, since ~/.pgpass is searched by it.
    boolean isKnown = !chosen.isLoopbackAddress() || url.host().equals("localhost");
    boolean isFirst = isKnown && chosen.equals(Hosts.addresses(url.host()).get(0));
    return url.verifiesName() || isFirst ? url.host() : chosen.getHostAddress();
  }

  @Override
  public String toString() {
    String text = scheme + "://" + rest;
    return isNetwork() ? Url.masked(text) : text;
  }
}
