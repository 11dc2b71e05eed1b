package dev.bakeoff.kind.load.driver.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.io.RedisUrl;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.StandIn;
import dev.bakeoff.kind.load.driver.socket.Endpoint;
import io.netty.channel.EventLoop;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Redis. A request's body is its whole command as it is sent, and its method the command's name.
 */
public final class RedisDriver implements Driver {
  private static final List<String> CANNED_REPLIES =
      List.of("+OK\r\n", "$4\r\nwarm\r\n", "$-1\r\n", ":17\r\n", "*2\r\n$4\r\nwarm\r\n$-1\r\n");

  private final Endpoint endpoint;
  private final List<String> login;
  private final boolean pipelines;

  public RedisDriver(Destination destination) throws IOException {
    endpoint = new Endpoint(destination);
    login = login(destination);
    pipelines = destination.route().streams() > 1;
  }

  /** Refuses a URL that is not of Redis's form. */
  public static List<String> login(Destination destination) {
    return RedisUrl.login(destination.target().userInfo(), destination.target().path());
  }

  @Override
  public Connection newConnection(EventLoop loop, Exchange exchange) {
    return sharingOneSocket(loop).apply(exchange);
  }

  @Override
  public Function<Exchange, Connection> sharingOneSocket(EventLoop loop) {
    Supplier<RedisSession> live =
        new Supplier<>() {
          private @Nullable RedisSession session;

          @Override
          public RedisSession get() {
            if (session == null || session.isEnding()) {
              session = new RedisSession(endpoint, loop, login, pipelines);
            }
            return session;
          }
        };
    return exchange -> new RedisSeat(live, exchange);
  }

  public static StandIn standIn(Destination destination) throws IOException {
    return StandIn.start(destination, List.of("GET key", "SET key value"), RedisDriver::serve);
  }

  /** Each command that it is sent has one line that starts with a star. */
  private static void serve(DataInputStream in, OutputStream out) throws IOException {
    byte[] buffer = new byte[1 << 16];
    int next = 0;
    for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
      StringBuilder replies = new StringBuilder();
      for (int i = 0; i < count; i++) {
        if (buffer[i] == '*') {
          replies.append(CANNED_REPLIES.get(next++ % CANNED_REPLIES.size()));
        }
      }
      out.write(replies.toString().getBytes(ISO_8859_1));
    }
  }
}
