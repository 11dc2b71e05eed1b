package dev.bakeoff.kind.load.driver.socket;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.load.driver.Decoder;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.EventFormat;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Request;
import io.netty.buffer.ByteBuf;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sends a request again when the server says that it did not process it, which is safe for any
 * method (RFC 9113, section 8.7). The exchange sees one request, whose latency includes every try.
 */
public final class ResendingConnection implements Driver.Connection, Exchange {
  /** A server that refuses half of its streams at random then fails one request in a million. */
  private static final int MOST_TRIES = 20;

  private final Destination destination;
  private final Exchange exchange;
  private final Function<ResendingConnection, Driver.Connection> connections;
  private Driver.Connection current;
  private @Nullable Request request;
  private boolean used;
  private int tries;

  /** {@code connections} makes a connection that reports to the exchange that it is given. */
  public ResendingConnection(
      Destination destination,
      Exchange exchange,
      Function<ResendingConnection, Driver.Connection> connections) {
    this.destination = destination;
    this.exchange = exchange;
    this.connections = connections;
    current = connections.apply(this);
  }

  @Override
  public void open() {
    current.open();
  }

  @Override
  public void send(Request next) {
    request = next;
    tries = 1;
    current.send(next);
  }

  @Override
  public void close() {
    current.close();
  }

  @Override
  public boolean claimSocket() {
    return current.claimSocket();
  }

  /** The server turned the request away unprocessed, by the frame that {@code how} names. */
  public void unprocessed(String how, boolean reusable) {
    if (tries == MOST_TRIES) {
      exchange.broke(
          new IOException("the server turned the request away " + tries + " times: " + how), true);
      return;
    }
    tries++;
    if (reusable) {
      current.send(requireNonNull(request));
    } else if (used && destination.mayRepeat(requireNonNull(request))) {
      // The exchange sends such a request again by itself, and counts the new connection.
      exchange.broke(new IOException(how), false);
    } else {
      current.close();
      current = connections.apply(this);
      if (claimSocket()) {
        reconnecting();
      }
      current.open();
    }
  }

  @Override
  public void connected() {
    if (request != null) {
      current.send(request);
    } else {
      exchange.connected();
    }
  }

  @Override
  public void completed(boolean reusable) {
    used = true;
    exchange.completed(reusable);
  }

  @Override
  public void broke(Throwable cause, boolean midReply) {
    exchange.broke(cause, midReply);
  }

  @Override
  public void firstByte() {
    exchange.firstByte();
  }

  @Override
  public void stream(EventFormat format) {
    exchange.stream(format);
  }

  @Override
  public void event() {
    exchange.event();
  }

  @Override
  public void status(int code) {
    exchange.status(code);
  }

  @Override
  public void encoding(String contentEncoding) {
    exchange.encoding(contentEncoding);
  }

  @Override
  public void decodeWith(Decoder decoder) {
    exchange.decodeWith(decoder);
  }

  @Override
  public boolean readsHeaders() {
    return exchange.readsHeaders();
  }

  @Override
  public void header(String name, String value) {
    exchange.header(name, value);
  }

  @Override
  public void reconnecting() {
    exchange.reconnecting();
  }

  @Override
  public void refused(String message) {
    exchange.refused(message);
  }

  @Override
  public boolean readsBody() {
    return exchange.readsBody();
  }

  @Override
  public void body(ByteBuf part) {
    exchange.body(part);
  }

  @Override
  public void rowEnded() {
    exchange.rowEnded();
  }

  @Override
  public void traffic(int sent, int received) {
    exchange.traffic(sent, received);
  }
}
