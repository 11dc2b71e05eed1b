package dev.bakeoff.kind.load.driver.redis;

import dev.bakeoff.kind.load.driver.http.SocketConnection;
import dev.bakeoff.kind.load.driver.socket.Dialer;
import dev.bakeoff.kind.load.driver.socket.Endpoint;
import dev.bakeoff.kind.load.driver.socket.Transport;
import dev.bakeoff.kind.load.driver.socket.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.redis.ErrorRedisMessage;
import io.netty.handler.codec.redis.RedisCodecException;
import io.netty.handler.codec.redis.RedisDecoder;
import io.netty.handler.codec.redis.RedisMessage;
import io.netty.util.ReferenceCountUtil;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One socket, and the users who share it. Only their order says whose a reply is, so a user who has
 * given up keeps its place in the queue, and its late reply goes to nobody.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write shows as the channel's end.
final class RedisSession {
  private final Dialer dialer;
  private final EventLoop loop;
  private final List<String> login;
  private final boolean pipelines;
  private final Set<RedisSeat> seats = new LinkedHashSet<>();

  /**
   * Those whose commands are unanswered. The last {@link #unsent} are still in {@link #outgoing}.
   */
  private final Queue<RedisSeat> queue = new ArrayDeque<>();

  private final RedisReply reply = new RedisReply();
  private ByteBuf outgoing = Unpooled.EMPTY_BUFFER;
  private int unsent;
  private int loginReplies;
  private boolean isReady;
  private boolean willFlush;
  private boolean isAbandoned;

  /** Set once the server has sent a reply that nobody asked for. */
  private @Nullable IOException outOfStep;

  RedisSession(Endpoint endpoint, EventLoop loop, List<String> login, boolean pipelines) {
    this.loop = loop;
    this.login = login;
    this.pipelines = pipelines;
    dialer = new Dialer(endpoint, loop, this::logIn, this::fail);
  }

  /** Whether it takes no more users. */
  boolean isEnding() {
    return isAbandoned || dialer.isClosed();
  }

  /**
   * Whether a user has given up on it, so that it may be stuck. Those who wait on it still get
   * their own replies or their own time-outs, and send their next commands on a new socket.
   */
  boolean isAbandoned() {
    return isAbandoned && outOfStep == null;
  }

  void join(RedisSeat seat) {
    seats.add(seat);
    if (isReady) {
      seat.connected();
    } else if (seats.size() == 1) {
      dialer.open();
    }
  }

  private void logIn(ChannelPipeline pipeline) {
    pipeline.addLast(new Bytes(), new RedisDecoder(), new Messages());
    loginReplies = login.size();
    if (login.isEmpty()) {
      becomeReady();
    } else {
      pipeline.writeAndFlush(Wire.ascii(String.join("", login)));
    }
  }

  private void becomeReady() {
    isReady = true;
    outgoing = dialer.channel().alloc().directBuffer();
    List.copyOf(seats).forEach(RedisSeat::connected);
  }

  /** Commands that are sent in one turn of the event loop leave in one system call. */
  void send(RedisSeat seat, ByteBuf command) {
    if (outOfStep != null) {
      seat.exchange.broke(outOfStep, true);
      return;
    }
    outgoing.writeBytes(command, command.readerIndex(), command.readableBytes());
    seat.exchange.traffic(command.readableBytes(), 0);
    queue.add(seat);
    unsent++;
    if (!willFlush && pipelines) {
      willFlush = true;
      loop.execute(this::flush);
    } else if (!willFlush) {
      flush();
    }
  }

  private void flush() {
    willFlush = false;
    if (unsent == 0 || dialer.isClosed()) {
      return;
    }
    unsent = 0;
    Channel channel = dialer.channel();
    ByteBuf bytes = outgoing;
    int written = Transport.tryWrite(channel, bytes);
    if (written == bytes.readableBytes()) {
      bytes.clear();
    } else {
      outgoing = channel.alloc().directBuffer();
      channel.writeAndFlush(bytes.skipBytes(written), channel.voidPromise());
    }
  }

  private void replied() {
    String error = reply.error();
    if (!isReady) {
      if (error != null) {
        fail(new IOException(error));
      } else if (--loginReplies == 0) {
        becomeReady();
      }
    } else {
      RedisSeat seat = queue.remove();
      seat.isWaiting = false;
      if (!seat.isClosed) {
        reply.giveTo(seat.exchange);
        seat.exchange.completed(true);
      }
    }
  }

  void leave(RedisSeat seat) {
    seats.remove(seat);
    if (seats.isEmpty()) {
      end();
    }
    isAbandoned |= seat.isWaiting;
  }

  private void fail(Throwable cause) {
    if (!dialer.isClosed()) {
      end();
      List.copyOf(seats).forEach(seat -> seat.exchange.broke(cause, reply.hasBegun()));
    }
  }

  /** Users who are between requests learn of it with their next, so that it is always counted. */
  private void unasked(Object message) {
    String words = message instanceof ErrorRedisMessage error ? ": " + error.content() : "";
    outOfStep = new IOException("the server sent a reply that nobody asked for" + words);
    end();
    for (RedisSeat seat : List.copyOf(seats)) {
      if (seat.isWaiting) {
        seat.exchange.broke(outOfStep, true);
      }
    }
  }

  private void end() {
    if (!dialer.isClosed()) {
      dialer.close();
      outgoing.release();
    }
  }

  /** Sees what arrives before it is decoded. */
  private final class Bytes extends ChannelInboundHandlerAdapter {
    /** Whether the decoder may hold the start of a reply. */
    private boolean isDecoding;

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      ByteBuf bytes = (ByteBuf) message;
      // A command is held back until all that has arrived is read, none of which can be its reply.
      willFlush = true;
      RedisSeat first = queue.peek();
      if (first != null && !first.isClosed) {
        first.exchange.traffic(0, bytes.readableBytes());
      }
      while (!isDecoding && expectsUnreadReply() && reply.skipPlain(bytes)) {
        replied();
      }
      if (bytes.isReadable()) {
        context.fireChannelRead(bytes);
        isDecoding = queue.size() > unsent;
      } else {
        bytes.release();
      }
    }

    private boolean expectsUnreadReply() {
      return queue.size() > unsent && !dialer.isClosed() && !queue.element().exchange.readsBody();
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
      flush();
      context.fireChannelReadComplete();
    }
  }

  private final class Messages extends ChannelInboundHandlerAdapter {
    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
      try {
        if (dialer.isClosed()) {
          return;
        }
        if (isReady && queue.size() == unsent) {
          unasked(message);
          return;
        }
        if (!reply.hasBegun()) {
          reply.begin(queue.isEmpty() ? null : queue.element().json());
        }
        if (reply.add((RedisMessage) message)) {
          replied();
        }
      } finally {
        ReferenceCountUtil.release(message);
      }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
      fail(SocketConnection.ending(reply.hasBegun()));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
      boolean isMalformed =
          cause instanceof RedisCodecException || cause.getCause() instanceof RedisCodecException;
      fail(isMalformed ? new IOException("the reply is not in Redis's protocol, RESP2") : cause);
    }
  }
}
