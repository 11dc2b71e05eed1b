package dev.bakeoff.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** An HTTP server on loopback that misbehaves on cue. */
public final class ScriptedServer implements AutoCloseable {
  public static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

  private final ServerSocket server = new ServerSocket(0, 500, InetAddress.getLoopbackAddress());
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicInteger requests = new AtomicInteger();

  /** One request, whose head has been read; {@code onConnection} counts from 0. */
  public record Call(Socket socket, String head, int number, int onConnection) {
    public void reply(String text) throws IOException {
      socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    }
  }

  /** Answers a call, or does not. */
  public interface Script {
    void answer(Call call) throws Exception;
  }

  public ScriptedServer(Script script) throws IOException {
    threads.submit(
        () -> {
          while (true) {
            Socket socket = server.accept();
            threads.submit(() -> serve(socket, script));
          }
        });
  }

  private Object serve(Socket socket, Script script) throws Exception {
    try (socket) {
      socket.setTcpNoDelay(true);
      for (int onConnection = 0; ; onConnection++) {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
          head.append((char) new DataInputStream(socket.getInputStream()).readUnsignedByte());
        }
        script.answer(new Call(socket, head.toString(), requests.getAndIncrement(), onConnection));
      }
    }
  }

  public String url() {
    return "http://127.0.0.1:" + server.getLocalPort() + "/";
  }

  public int requests() {
    return requests.get();
  }

  @Override
  public void close() throws IOException {
    server.close();
    threads.shutdownNow();
  }
}
