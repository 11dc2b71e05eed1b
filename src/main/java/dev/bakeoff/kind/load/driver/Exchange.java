package dev.bakeoff.kind.load.driver;

import io.netty.buffer.ByteBuf;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a driver tells of a connection and its replies. */
public interface Exchange {
  void connected();

  /** The reply has begun to arrive. Only the first call for a request counts. */
  void firstByte();

  /** The reply is a stream of events. This comes before the body, even if no event follows. */
  void stream(EventFormat format);

  /**
   * A message of a stream of {@link EventFormat#MESSAGES} is whole, and its {@link #body} has been
   * given. If it is the last that is wanted, the connection is closed before this returns.
   */
  void event();

  /** The status of a reply, in protocols that have HTTP's. */
  void status(int code);

  /** The reply's Content-Encoding, if it has one. It comes before the body. */
  void encoding(String contentEncoding);

  /** The body that follows is in the protocol's own form, to be decoded once the clock stops. */
  void decodeWith(Decoder decoder);

  /** Whether anything looks at {@link #header}. The answer never changes. */
  boolean readsHeaders();

  /** One of the reply's headers, with one character for each byte. */
  void header(String name, String value);

  /** The server refused the request in its own way, as with an SQL error. */
  void refused(String message);

  /** The reply holds no value, as when a cache misses. */
  default void empty() {}

  /** Whether anything looks at {@link #body}; a driver may save the work if not. */
  boolean readsBody();

  /** Part of the reply. The buffer is only lent. */
  void body(ByteBuf part);

  /** Ends a part of the reply whose place in the order does not matter. */
  void rowEnded();

  /** Where a database's rows go, by their columns' names; null unless a capture reads them. */
  default @Nullable List<Map<String, @Nullable Object>> rows() {
    return null;
  }

  void completed(boolean reusable);

  /** The connection could not be made, or is lost. */
  void broke(Throwable cause, boolean midReply);

  /** The request is about to be sent again, on a new connection that the driver opens itself. */
  void reconnecting();

  void traffic(int sent, int received);
}
