package dev.bakeoff.kind.load.driver;

import static io.netty.handler.codec.http2.Http2Flags.END_HEADERS;
import static io.netty.handler.codec.http2.Http2Flags.END_STREAM;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.io.Http2Frames;
import dev.bakeoff.kind.load.driver.gateway.FastCgiDriver;
import dev.bakeoff.kind.load.driver.socket.Wire;
import dev.bakeoff.process.Background;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2FrameTypes;
import io.netty.handler.ssl.JdkSslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.SelfSignedCertificate;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.cert.CertificateException;
import java.util.HexFormat;
import java.util.List;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocket;

/**
 * A server inside Bakeoff that gives canned replies, on which the generator's code is warmed. It
 * uses plain sockets, so that the JIT sees Netty do nothing but a client's work.
 *
 * @param requests what to send it, as for {@code --request}; none for its URL itself
 */
public record StandIn(Destination destination, List<String> requests, Closeable server) {
  private static final String BODY = "warm".repeat(40);
  private static final String HEADERS =
      "Server: stand-in\r\nDate: Thu, 01 Jan 1970 00:00:00 GMT\r\nContent-Type: text/plain\r\n";
  private static final int REPLIES_PER_CONNECTION = 500;

  /** SETTINGS (128 streams, a window of 64 KiB), a WINDOW_UPDATE, and the ACK of the client's. */
  private static final String HTTP2_GREETING =
      "00000c040000000000"
          + "000300000080"
          + "000400010000"
          + "000004080000000000"
          + "7fff0000"
          + "000000040100000000";

  /**
   * 200, then a date, a cache-control and a length, coded as real servers do: Huffman, and indexed.
   */
  private static final String HTTP2_HEADERS =
      "88" + "6196d07abe941054d444a8200595040b8166e082a62d1bff" + "5885aec3771a4b" + "5c03313630";

  /** Starts a stand-in for a request's kind of server. */
  public interface Factory {
    StandIn start(Destination destination) throws IOException;
  }

  /** Answers one connection until it ends. */
  public interface Script {
    void serve(DataInputStream in, OutputStream out) throws IOException;
  }

  static StandIn http(Destination destination) throws IOException {
    if (destination.route().http2()) {
      return http2(destination, HTTP2_HEADERS, bytes(BODY), "");
    }

    byte[] plain =
        bytes(
            "HTTP/1.1 200 OK\r\n"
                + HEADERS
                + "Content-Length: "
                + BODY.length()
                + "\r\nConnection: keep-alive\r\n\r\n"
                + BODY);
    // The last reply on a connection takes the paths that plain ones do not.
    byte[] chunked =
        bytes(
            "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\n"
                + "Transfer-Encoding: chunked\r\nConnection: close\r\n\r\n"
                + "c\r\ndata: warm\n\n\r\n".repeat(2)
                + "0\r\n\r\n");
    return start(
        destination,
        (in, out) -> {
          byte[] buffer = new byte[1 << 12];
          for (int left = REPLIES_PER_CONNECTION; left >= 0 && in.read(buffer) > 0; left--) {
            out.write(left > 0 ? plain : chunked);
          }
        });
  }

  static StandIn gateway(Destination destination) throws IOException {
    return once(destination, bytes("Status: 200 OK\r\n" + HEADERS + "\r\n" + BODY));
  }

  static StandIn fastCgi(Destination destination) throws IOException {
    return once(
        destination,
        ByteBufUtil.getBytes(
            Unpooled.wrappedBuffer(
                FastCgiDriver.records(
                    FastCgiDriver.STDOUT, Wire.ascii(HEADERS + "\r\n" + BODY), true),
                FastCgiDriver.records(
                    FastCgiDriver.END_REQUEST, Unpooled.buffer().writeZero(8), false))));
  }

  private static StandIn once(Destination destination, byte[] reply) throws IOException {
    return start(
        destination,
        (in, out) -> {
          if (in.read(new byte[1 << 16]) > 0) {
            out.write(reply);
          }
        });
  }

  /** Gives each request the same reply. Its headers and any trailers are HPACK, in hex. */
  public static StandIn http2(Destination destination, String headers, byte[] body, String trailers)
      throws IOException {
    byte[] before = HexFormat.of().parseHex(headers);
    byte[] after = HexFormat.of().parseHex(trailers);
    return start(
        destination,
        (in, out) -> {
          in.skipNBytes(Http2CodecUtil.connectionPrefaceBuf().readableBytes());
          out.write(HexFormat.of().parseHex(HTTP2_GREETING));
          while (true) {
            int lengthAndType = in.readInt();
            boolean isLast = (in.readByte() & END_STREAM) != 0;
            int stream = in.readInt();
            in.skipNBytes(lengthAndType >>> 8);
            if (isLast && stream != 0) {
              ByteBuf reply = Unpooled.buffer();
              Http2Frames.write(reply, Http2FrameTypes.HEADERS, END_HEADERS, stream, before);
              Http2Frames.write(
                  reply, Http2FrameTypes.DATA, after.length > 0 ? 0 : END_STREAM, stream, body);
              if (after.length > 0) {
                Http2Frames.write(
                    reply, Http2FrameTypes.HEADERS, END_HEADERS | END_STREAM, stream, after);
              }
              out.write(ByteBufUtil.getBytes(reply));
            }
          }
        });
  }

  private static byte[] bytes(String text) {
    return text.getBytes(ISO_8859_1);
  }

  private static StandIn start(Destination destination, Script script) throws IOException {
    return start(destination, List.of(), script);
  }

  public static StandIn start(Destination destination, List<String> requests, Script script)
      throws IOException {
    ServerSocket server =
        destination.target().protocol().has(Feature.TLS)
            ? secureSocket(destination.route().http2())
            : new ServerSocket();
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    Background.THREADS.execute(
        () -> {
          try {
            while (true) {
              Socket socket = server.accept();
              Background.THREADS.execute(() -> serve(socket, script));
            }
          } catch (IOException e) {
            // The rehearsal is over.
          }
        });
    return new StandIn(
        destination.forStandIn(destination.target().atLoopback(server.getLocalPort())),
        requests,
        server);
  }

  private static void serve(Socket socket, Script script) {
    try (socket) {
      socket.setTcpNoDelay(true);
      script.serve(
          new DataInputStream(new BufferedInputStream(socket.getInputStream())),
          socket.getOutputStream());
    } catch (IOException e) {
      // The client has gone.
    }
  }

  @SuppressWarnings("deprecation") // Its successor needs Bouncy Castle.
  private static ServerSocket secureSocket(boolean http2) throws IOException {
    try {
      SelfSignedCertificate certificate = new SelfSignedCertificate("localhost", "EC", 256);
      JdkSslContext tls =
          (JdkSslContext)
              SslContextBuilder.forServer(certificate.key(), certificate.cert())
                  .sslProvider(SslProvider.JDK)
                  .build();
      certificate.delete();
      SSLServerSocket server =
          (SSLServerSocket) tls.context().getServerSocketFactory().createServerSocket();
      SSLParameters parameters = server.getSSLParameters();
      parameters.setApplicationProtocols(new String[] {http2 ? "h2" : "http/1.1"});
      server.setSSLParameters(parameters);
      return server;
    } catch (CertificateException e) {
      throw new IOException(e);
    }
  }
}
