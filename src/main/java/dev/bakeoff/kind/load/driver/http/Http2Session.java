package dev.bakeoff.kind.load.driver.http;

import dev.bakeoff.kind.load.driver.socket.Dialer;
import dev.bakeoff.kind.load.driver.socket.Endpoint;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.http2.Http2Connection;
import io.netty.handler.codec.http2.Http2ConnectionAdapter;
import io.netty.handler.codec.http2.Http2ConnectionHandler;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2FrameAdapter;
import io.netty.handler.codec.http2.Http2Headers;
import io.netty.handler.codec.http2.Http2Settings;
import io.netty.handler.codec.http2.Http2Stream;
import io.netty.handler.ssl.ApplicationProtocolNames;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP/2 connection. It hands each frame to the seat whose stream it is, and ends with the last
 * seat.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as the stream's end.
final class Http2Session {
  final EventLoop loop;

  private final Dialer dialer;
  private final Http2ConnectionHandler handler = Http2Codec.forClient(new Frames(), this::badFrame);

  /** A seat may leave, and another join, while all are being told something. */
  private final List<Http2Seat> seats = new CopyOnWriteArrayList<>();

  private final IntObjectMap<Http2Seat> byStream = new IntObjectHashMap<>();
  private final Deque<Http2Seat> waiting = new ArrayDeque<>();
  private @Nullable ChannelHandlerContext context;
  private boolean greeted;
  private boolean ending;
  private boolean reading;
  private boolean claimed;

  Http2Session(Endpoint endpoint, EventLoop loop) {
    this.loop = loop;
    dialer = new Dialer(endpoint, loop, this::setUp, this::broke);
  }

  /** Whether it takes no more requests. */
  boolean isEnding() {
    return ending;
  }

  /** True only the first time. */
  boolean claim() {
    boolean first = !claimed;
    claimed = true;
    return first;
  }

  void join(Http2Seat seat) {
    seats.add(seat);
    if (context != null) {
      seat.connected();
    } else if (seats.size() == 1) {
      dialer.open();
    }
  }

  void leave(Http2Seat seat) {
    seats.remove(seat);
    if (seats.isEmpty()) {
      ending = true;
      dialer.close();
    }
  }

  private void setUp(ChannelPipeline pipeline) throws IOException {
    SslHandler tls = pipeline.get(SslHandler.class);
    if (tls != null && !ApplicationProtocolNames.HTTP_2.equals(tls.applicationProtocol())) {
      throw new SSLException("the server does not offer HTTP/2");
    }
    pipeline.addLast(new Meter(), handler);
    context = pipeline.context(handler);
    Http2Connection connection = handler.connection();
    try {
      connection
          .local()
          .flowController()
          .incrementWindowSize(connection.connectionStream(), Http2Codec.WINDOW_BYTES);
    } catch (Http2Exception e) {
      throw new IOException(e);
    }
    connection.addListener(
        new Http2ConnectionAdapter() {
          @Override
          public void onStreamClosed(Http2Stream closed) {
            Http2Seat seat = awaiting(closed.id());
            if (seat != null) {
              seat.broke(new IOException("the stream closed without a full reply"));
            }
          }
        });
    seats.forEach(Http2Seat::connected);
  }

  /** The server says how many streams may be open at once. The wait is part of the latency. */
  void startWhenThereIsRoom(Http2Seat seat) {
    waiting.add(seat);
    if (!reading) {
      startWaiting();
    }
  }

  private void startWaiting() {
    while (!waiting.isEmpty() && !ending && hasRoom()) {
      Http2Seat seat = waiting.remove();
      int id = handler.connection().local().incrementAndGetNextStreamId();
      byStream.put(id, seat);
      seat.start(id);
    }
    flush();
  }

  /**
   * The limit comes in the server's first SETTINGS, and nginx drops a client that is far over it.
   * One stream goes ahead, so that a new connection's first request costs no extra round trip.
   */
  private boolean hasRoom() {
    Http2Connection.Endpoint<?> local = handler.connection().local();
    return greeted ? local.canOpenStream() : local.lastStreamCreated() == 0;
  }

  void writeHeaders(int id, Http2Headers headers, boolean last) {
    handler.encoder().writeHeaders(context, id, headers, 0, last, dialer.channel().newPromise());
  }

  void writeData(int id, ByteBuf part, boolean last) {
    handler.encoder().writeData(context, id, part, 0, last, dialer.channel().newPromise());
  }

  /** All that follows from one read leaves in one write. */
  void flush() {
    if (!reading && !dialer.isClosed()) {
      handler.flush(context);
    }
  }

  /** Resets the seat's stream if it is still open, as after a time-out or an early reply. */
  void forget(Http2Seat seat, int id) {
    if (id == 0) {
      waiting.remove(seat);
      return;
    }
    byStream.remove(id);
    if (handler.connection().stream(id) != null && !dialer.isClosed()) {
      // Netty may be in the middle of this very stream's frame.
      loop.execute(() -> cancel(id));
    }
  }

  private void cancel(int id) {
    if (handler.connection().stream(id) != null && !dialer.isClosed()) {
      handler.resetStream(context, id, Http2Error.CANCEL.code(), dialer.channel().newPromise());
      flush();
      startWaiting();
    }
  }

  private @Nullable Http2Seat awaiting(int id) {
    Http2Seat seat = byStream.get(id);
    return seat != null && seat.awaitsReply() ? seat : null;
  }

  private void broke(Throwable cause) {
    ending = true;
    seats.forEach(seat -> seat.broke(cause));
  }

  private void badFrame(Throwable cause) {
    String why =
        greeted
            ? "the reply is not valid HTTP/2: " + cause.getMessage()
            : "the server does not speak HTTP/2";
    if (cause instanceof Http2Exception.StreamException ofOne) {
      Optional.ofNullable(awaiting(ofOne.streamId())).ifPresent(seat -> seat.fail(why));
    } else {
      ending = true;
      seats.stream().filter(Http2Seat::awaitsReply).forEach(seat -> seat.fail(why));
    }
  }

  private final class Frames extends Http2FrameAdapter {
    @Override
    public void onSettingsRead(ChannelHandlerContext unused, Http2Settings settings) {
      greeted = true;
    }

    @Override
    public void onHeadersRead(
        ChannelHandlerContext unused,
        int id,
        Http2Headers fields,
        int dependency,
        short weight,
        boolean exclusive,
        int padding,
        boolean last) {
      Http2Seat seat = awaiting(id);
      if (seat != null) {
        seat.headers(fields, last);
      }
    }

    @Override
    public int onDataRead(
        ChannelHandlerContext unused, int id, ByteBuf data, int padding, boolean last) {
      int consumed = data.readableBytes() + padding;
      Http2Seat seat = awaiting(id);
      if (seat != null) {
        seat.data(data, last);
      }
      return consumed;
    }

    @Override
    public void onRstStreamRead(ChannelHandlerContext unused, int id, long error) {
      Optional.ofNullable(awaiting(id)).ifPresent(seat -> seat.reset(error));
    }

    @Override
    public void onGoAwayRead(
        ChannelHandlerContext unused, int lastStream, long error, ByteBuf debug) {
      ending = true;
      seats.forEach(seat -> seat.goAway(lastStream, error));
    }
  }

  /** Sits before the codec, to count bytes and to act once the codec has seen all of a read. */
  private final class Meter extends ChannelDuplexHandler {
    /** All seats add to the same totals, so any of them will do. */
    private void count(int sent, int received) {
      if (!seats.isEmpty()) {
        seats.get(0).exchange.traffic(sent, received);
      }
    }

    @Override
    public void write(ChannelHandlerContext next, Object bytes, ChannelPromise promise) {
      count(((ByteBuf) bytes).readableBytes(), 0);
      next.write(bytes, promise);
    }

    @Override
    public void channelRead(ChannelHandlerContext next, Object bytes) {
      reading = true;
      count(0, ((ByteBuf) bytes).readableBytes());
      next.fireChannelRead(bytes);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext next) {
      next.fireChannelReadComplete();
      if (ending) {
        // The queue moves to the next connection in its order, or the last seats would starve.
        List.copyOf(waiting).forEach(Http2Seat::settle);
      }
      seats.forEach(Http2Seat::settle);
      reading = false;
      startWaiting();
    }

    @Override
    public void channelInactive(ChannelHandlerContext next) {
      ending = true;
      seats.forEach(Http2Seat::closedByServer);
      next.fireChannelInactive();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext next, Throwable cause) {
      broke(cause);
    }
  }
}
