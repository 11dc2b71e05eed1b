package dev.bakeoff.kind.load.driver;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.load.driver.socket.Encodings;
import dev.bakeoff.process.Background;
import dev.bakeoff.process.net.Hosts;
import dev.bakeoff.process.net.NetworkLibraries;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.EventLoop;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.zeromq.SocketType;
import org.zeromq.ZMQ;
import org.zeromq.ZMQException;

/** ZeroMQ request-reply. The body is the message. */
final class ZeroMqDriver implements Driver {
  private static final int CANCEL_CHECK_MILLISECONDS = 20;

  private final ZMQ.Context context;
  private final InetSocketAddress address;

  private final Destination destination;
  private final Encodings<byte[]> encodings =
      new Encodings<>(request -> ByteBufUtil.getBytes(request.body()));
  private volatile boolean listens;

  ZeroMqDriver(Destination destination) throws IOException {
    this.destination = destination;
    address =
        Hosts.choose(
            destination.target().address(), destination.target().port(), destination.timeout());
    context = quietContext();

    context.setMaxSockets(1 << 14);
  }

  /** JeroMQ prints what its threads catch. Here a request that it loses shows as a time-out. */
  private static ZMQ.Context quietContext() {
    ZMQ.Context context = ZMQ.context(1);
    if (!NetworkLibraries.showsLogs()) {
      context.setNotificationExceptionHandler((thread, cause) -> {});
      context.setUncaughtExceptionHandler((thread, cause) -> {});
    }
    return context;
  }

  @Override
  public void close() {
    Background.THREADS.execute(context::term);
  }

  /** ZeroMQ retries a refused connection in silence, so a plain one finds that out first. */
  private synchronized void probe() throws IOException {
    if (!listens) {
      Hosts.connect(List.of(address.getAddress()), address.getPort(), destination.timeout())
          .close();
      listens = true;
    }
  }

  @Override
  public Connection newConnection(EventLoop loop, Exchange exchange) {
    return new Connection() {
      private ZMQ.@Nullable Socket socket;
      private volatile boolean cancelled;
      private final Encodings<byte[]> bodies = encodings.forAnotherConnection();

      @Override
      public void open() {
        try {
          probe();
          String host = address.getAddress().getHostAddress();
          socket = context.socket(SocketType.REQ);
          socket.setLinger(0);
          socket.setIPv6(host.contains(":"));
          socket.setReceiveTimeOut(CANCEL_CHECK_MILLISECONDS);
          socket.connect(
              "tcp://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort());
        } catch (IOException | RuntimeException e) {
          exchange.broke(e, false);
          return;
        }
        exchange.connected();
      }

      @Override
      public void send(Request request) {
        byte[] message = bodies.of(request);
        ZMQ.Socket open = requireNonNull(socket);
        open.send(message);
        exchange.traffic(message.length, 0);
        for (boolean more = true; more; ) {
          byte[] frame = open.recv();
          if (frame != null) {
            exchange.traffic(0, frame.length);
            exchange.body(Unpooled.wrappedBuffer(frame));
            more = open.hasReceiveMore();
          } else if (cancelled) {
            exchange.broke(new IOException("no reply"), true);
            return;
          }
        }
        exchange.completed(destination.keepAlive() && !cancelled);
      }

      @Override
      public void cancel() {
        cancelled = true;
      }

      @Override
      public void close() {
        if (socket != null) {
          socket.close();
        }
      }
    };
  }

  static StandIn standIn(Destination destination) {
    ZMQ.Context context = quietContext();
    ZMQ.Socket echo = context.socket(SocketType.REP);
    echo.setLinger(0);
    int port = echo.bindToRandomPort("tcp://127.0.0.1");
    Background.THREADS.execute(
        () -> {
          try (echo) {
            while (true) {
              echo.send(echo.recv());
            }
          } catch (ZMQException e) {
            // The context has ended.
          }
        });
    return new StandIn(
        destination.forStandIn(destination.target().atLoopback(port)),
        List.of(),
        () -> Background.THREADS.execute(context::term));
  }
}
