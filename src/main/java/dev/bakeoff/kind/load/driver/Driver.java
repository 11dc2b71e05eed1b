package dev.bakeoff.kind.load.driver;

import io.netty.channel.EventLoop;
import java.util.function.Function;

/** Speaks one protocol to one target. It paces, times and checks nothing. */
public interface Driver extends AutoCloseable {
  /** A connection that is not open yet. All calls on it and on {@code exchange} are on the loop. */
  Connection newConnection(EventLoop loop, Exchange exchange);

  /** Makes connections on this loop that share a socket, if the protocol lets them. */
  default Function<Exchange, Connection> sharingOneSocket(EventLoop loop) {
    return exchange -> newConnection(loop, exchange);
  }

  @Override
  default void close() {}

  /** Carries one request at a time. */
  interface Connection {
    /** Leads to {@link Exchange#connected} or {@link Exchange#broke}. */
    void open();

    /** Leads to {@link Exchange#completed} or {@link Exchange#broke}. */
    void send(Request request);

    /** After this the exchange hears nothing more from this connection. */
    void close();

    /** True for the first to ask of the connections that share a socket, so that it counts once. */
    default boolean claimSocket() {
      return true;
    }

    /** Undoes what an unfinished pass began. If it cannot, it gives false and is then closed. */
    default boolean rollBack() {
      return false;
    }

    /** Cuts a blocking call short. Unlike the rest, this comes from another thread. */
    default void cancel() {}
  }
}
