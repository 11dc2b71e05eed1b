package dev.bakeoff.kind.load.driver.http;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.socket.Encodings;
import dev.bakeoff.kind.load.driver.socket.ResendingConnection;
import dev.bakeoff.kind.load.driver.socket.SlowUpload;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.http2.Http2Error;
import io.netty.handler.codec.http2.Http2Headers;
import java.net.ProtocolException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** One user's place on an HTTP/2 connection, from which it sends one stream after another. */
final class Http2Seat implements Driver.Connection {
  final ResendingConnection exchange;

  private final Destination destination;
  private final Encodings<Http2Headers> encodings;
  private final BiFunction<Request, Exchange, Http2Reply> replies;
  private final Http2Session session;
  private @Nullable Request request;
  private @Nullable Request lastHead;
  private @Nullable SlowUpload upload;
  private Http2Reply reply;
  private int stream;
  private boolean heard;
  private boolean closed;

  /** The frame by which the server said that it has not processed the stream. */
  private @Nullable String turnedAwayBy;

  Http2Seat(
      Destination destination,
      Encodings<Http2Headers> encodings,
      BiFunction<Request, Exchange, Http2Reply> replies,
      Http2Session session,
      ResendingConnection exchange) {
    this.destination = destination;
    this.encodings = encodings;
    this.replies = replies;
    this.session = session;
    this.exchange = exchange;
    reply = new Http2Reply(false, exchange);
  }

  @Override
  public void open() {
    session.join(this);
  }

  @Override
  public boolean claimSocket() {
    return session.claim();
  }

  void connected() {
    if (!closed) {
      exchange.connected();
    }
  }

  @Override
  public void send(Request next) {
    request = next;
    reply = replies.apply(next, exchange);
    heard = false;
    session.startWhenThereIsRoom(this);
  }

  void start(int id) {
    Request sent = requireNonNull(request);
    stream = id;
    session.writeHeaders(id, encodings.of(sameHead(sent)), !sent.body().isReadable());
    if (destination.paces(sent)) {
      upload =
          new SlowUpload(
              destination,
              sent.body(),
              session.loop,
              (part, last) -> {
                session.writeData(id, part, last);
                session.flush();
              });
    } else if (sent.body().isReadable()) {
      session.writeData(id, sent.body().retainedDuplicate(), true);
    }
  }

  /** Calls that differ only in their message share their headers, which are then encoded once. */
  @SuppressWarnings("ReferenceEquality") // Comparing contents would cost as much as encoding them.
  private Request sameHead(Request sent) {
    if (lastHead == null
        || sent.headers() != lastHead.headers()
        || sent.path() != lastHead.path()) {
      lastHead = sent;
    }
    return lastHead;
  }

  /** Whether it has a request whose outcome is still open. */
  boolean awaitsReply() {
    return request != null && !reply.isComplete() && turnedAwayBy == null && !closed;
  }

  void headers(Http2Headers fields, boolean last) {
    heard = true;
    try {
      reply.headers(fields, last);
    } catch (ProtocolException e) {
      broke(e);
    }
  }

  void data(ByteBuf data, boolean last) {
    heard = true;
    try {
      reply.data(data, last);
    } catch (ProtocolException e) {
      broke(e);
    }
  }

  void reset(long error) {
    if (error == Http2Error.REFUSED_STREAM.code() && !reply.hasBegun()) {
      turnedAwayBy = errorName(error);
    } else {
      fail("the server reset the stream with " + errorName(error));
    }
  }

  void goAway(int lastStream, long error) {
    if (request == null) {
      closedByServer();
    } else if (awaitsReply() && (stream == 0 || stream > lastStream) && !reply.hasBegun()) {
      turnedAwayBy = "GOAWAY with " + errorName(error);
    } else if (stream == lastStream || error != Http2Error.NO_ERROR.code()) {
      // The server has taken the request or has failed, so it now owes a reply.
      heard = true;
    }
  }

  private static String errorName(long code) {
    Http2Error known = Http2Error.valueOf(code);
    return known == null ? "error " + code : known.name();
  }

  /** Runs after all of a read, so that a GOAWAY that follows the stream's end is known. */
  void settle() {
    if (request == null || closed || awaitsReply()) {
      return;
    }
    String how = turnedAwayBy;
    endStream();
    if (how == null) {
      exchange.completed(!session.isEnding() && destination.keepAlive());
    } else {
      exchange.unprocessed(how, !session.isEnding());
    }
  }

  private void endStream() {
    if (upload != null) {
      upload.stop();
    }
    int id = stream;
    stream = 0;
    request = null;
    turnedAwayBy = null;
    session.forget(this, id);
  }

  /** Unlike the loss of an idle connection, this is an error even before the reply has begun. */
  void fail(String why) {
    heard = true;
    broke(new ProtocolException(why));
  }

  void broke(Throwable cause) {
    if (!closed) {
      exchange.broke(cause, heard);
    }
  }

  void closedByServer() {
    broke(SocketConnection.ending(heard));
  }

  @Override
  public void close() {
    closed = true;
    reply.abandon();
    session.leave(this);
    endStream();
  }
}
