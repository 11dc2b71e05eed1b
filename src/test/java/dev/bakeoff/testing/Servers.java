package dev.bakeoff.testing;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** Scripted servers and real ones from Debian, on loopback, for the length of one test. */
public abstract class Servers extends Cli {
  protected final List<ScriptedServer> scripted = new ArrayList<>();

  @AfterEach
  void closeScripted() throws IOException {
    for (ScriptedServer server : scripted) {
      server.close();
    }
  }

  /** Starts a server that follows the script. */
  protected String url(ScriptedServer.Script script) throws IOException {
    scripted.add(new ScriptedServer(script));
    return scripted.get(scripted.size() - 1).url();
  }

  protected static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  /** Starts a server, and waits until it accepts connections. */
  protected void serve(int port, String... command) throws Exception {
    Running server = spawn(command);
    await(
        "a server on port " + port,
        () -> {
          if (!server.process().isAlive()) {
            server.finish().expect(-1);
          }
          try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
          } catch (IOException notYet) {
            return false;
          }
        });
  }

  /** Writes a self-signed cert.pem for localhost, and returns the lines that give it to nginx. */
  protected String certificate() throws Exception {
    shell(
            Programs.require("openssl")
                + " req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj"
                + " /CN=localhost -addext subjectAltName=DNS:localhost")
        .expect(0);
    return "ssl_certificate cert.pem; ssl_certificate_key key.pem;";
  }

  protected void nginx(int port, String servers) throws Exception {
    String nginx = Programs.require("nginx");
    write(
        "nginx.conf",
        "daemon off; master_process off; pid nginx.pid; events {}\n"
            + "http { access_log access.log; client_max_body_size 0;\n"
            + Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(kind -> kind + "_temp_path temp;")
                .collect(joining())
            + servers
            + "}");
    serve(port, nginx, "-p", dir.toString(), "-c", "nginx.conf", "-e", "stderr");
  }

  /** Starts an empty database, and returns its JDBC URL. */
  protected String startPostgresql() throws Exception {
    int port = freePort();
    String as =
        System.getProperty("user.name").equals("root")
            ? "setpriv --reuid nobody --regid nogroup --clear-groups "
            : "";
    shell("chmod 777 . && " + as + Programs.require("initdb") + " -D db -U me -A trust --no-sync")
        .expect(0);
    serve(
        port,
        "sh",
        "-c",
        "exec " + as + Programs.require("postgres") + " -D db -k '' -h 127.0.0.1 -p " + port);
    await(
        "PostgreSQL",
        () -> shell(Programs.require("pg_isready") + " -h 127.0.0.1 -p " + port).code() == 0);
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=me";
  }
}
