package dev.bakeoff.kind.load.driver.redis;

import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Request;
import io.netty.buffer.ByteBuf;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One user's place on a {@link RedisSession}. */
final class RedisSeat implements Driver.Connection {
  final Exchange exchange;

  /** Whether it waits for the connection or for a reply. */
  boolean isWaiting;

  boolean isClosed;
  private final Supplier<RedisSession> live;
  private RedisSession session;

  /** A command that waits for the session that the user has moved to. */
  private @Nullable ByteBuf held;

  private String command = "";

  /** The commands since MULTI, whose replies will be the elements of EXEC's. */
  private @Nullable List<String> queued;

  private List<String> executed = List.of();

  /** Whether a pass that is given up may leave something behind on the connection. */
  private boolean keepsState;

  RedisSeat(Supplier<RedisSession> live, Exchange exchange) {
    this.live = live;
    session = live.get();
    this.exchange = exchange;
  }

  @Override
  public void open() {
    isWaiting = true;
    session.join(this);
  }

  @Override
  public void send(Request request) {
    command = request.method();
    keepsState |= command.equals("MULTI") || command.equals("WATCH") || command.equals("SELECT");
    if (command.equals("MULTI")) {
      queued = new ArrayList<>();
    } else if (queued != null && (command.equals("EXEC") || command.equals("DISCARD"))) {
      executed = queued;
      queued = null;
    } else if (queued != null) {
      queued.add(command);
    }
    if (session.isAbandoned()) {
      session.leave(this);
      session = live.get();
      held = request.body();
      open();
    } else {
      isWaiting = true;
      session.send(this, request.body());
    }
  }

  void connected() {
    ByteBuf waiting = held;
    held = null;
    isWaiting = waiting != null;
    if (waiting != null) {
      session.send(this, waiting);
    } else {
      exchange.connected();
    }
  }

  /** What writes the coming reply down; null if nothing will read it. */
  @Nullable ReplyJson json() {
    return isClosed || !exchange.readsBody()
        ? null
        : new ReplyJson(command, command.equals("EXEC") ? executed : List.of());
  }

  /** Closing the connection undoes all that, and without it there is nothing to undo. */
  @Override
  public boolean rollBack() {
    return !keepsState;
  }

  @Override
  public void close() {
    if (!isClosed) {
      isClosed = true;
      session.leave(this);
    }
  }
}
