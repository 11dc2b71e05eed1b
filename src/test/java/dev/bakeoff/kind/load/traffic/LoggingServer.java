package dev.bakeoff.kind.load.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.ToIntFunction;

/** An HTTP server on loopback that keeps each request as it came, one character for each byte. */
final class LoggingServer implements AutoCloseable {
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final Queue<Received> log = new ConcurrentLinkedQueue<>();
  private final ToIntFunction<Received> status;

  record Received(String line, List<String> headers, String body) {}

  LoggingServer(ToIntFunction<Received> status) throws IOException {
    this.status = status;
    new Thread(this::accept).start();
  }

  String url() {
    return "http://127.0.0.1:" + listener.getLocalPort();
  }

  /** The requests since the last call. */
  List<Received> drain() {
    List<Received> all = List.copyOf(log);
    log.clear();
    return all;
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        new Thread(() -> serve(socket)).start();
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      InputStream in = new BufferedInputStream(socket.getInputStream());
      while (true) {
        String line = line(in);
        List<String> headers = new ArrayList<>();
        for (String header = line(in); !header.isEmpty(); header = line(in)) {
          headers.add(header);
        }
        if (value(headers, "Expect: ").isPresent()) {
          socket.getOutputStream().write("HTTP/1.1 100 Continue\r\n\r\n".getBytes(ISO_8859_1));
        }
        int length = value(headers, "Content-Length: ").map(Integer::parseInt).orElse(0);
        Received request =
            new Received(line, headers, new String(in.readNBytes(length), ISO_8859_1));
        log.add(request);
        String reply = "HTTP/1.1 " + status.applyAsInt(request) + " X\r\nContent-Length: 0\r\n\r\n";
        socket.getOutputStream().write(reply.getBytes(ISO_8859_1));
      }
    } catch (IOException closed) {
      // The client has gone.
    }
  }

  private static Optional<String> value(List<String> headers, String start) {
    return headers.stream()
        .filter(header -> header.startsWith(start))
        .map(header -> header.substring(start.length()))
        .findFirst();
  }

  private static String line(InputStream in) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int c = in.read(); c != '\n'; c = in.read()) {
      if (c < 0) {
        throw new EOFException();
      }
      line.append((char) c);
    }
    return line.toString().stripTrailing();
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
