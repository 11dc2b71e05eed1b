package dev.bakeoff.kind.load.driver.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.kind.load.driver.Decoder;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Request;
import dev.bakeoff.kind.load.driver.socket.Transport;
import dev.bakeoff.kind.load.driver.socket.Wire;
import dev.bakeoff.kind.load.options.Destinations;
import dev.bakeoff.testing.Studies;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The driver against a server whose every byte the test writes. A ~ stands for CRLF. */
class RedisSessionTest {
  private final EventLoopGroup group =
      new MultiThreadIoEventLoopGroup(1, Transport.BEST.handlers());
  private final EventLoop loop = group.next();
  private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
  private final BlockingQueue<Integer> received = new LinkedBlockingQueue<>();
  private ServerSocket server;
  private Socket peer;
  private Function<Exchange, Driver.Connection> connections;
  private volatile boolean readsBody = true;

  @BeforeEach
  void listen(@TempDir Path dir) throws IOException {
    server = new ServerSocket(0, 9, InetAddress.getLoopbackAddress());
    server.setSoTimeout(30_000);
    String study =
        "load: {request: PING, pipeline: 3}\ncontenders: {a: 'redis://127.0.0.1:%d'}"
            .formatted(server.getLocalPort());
    connections =
        new RedisDriver(Destinations.of(Studies.plan(dir, study).study().cases().get(0).baseline()))
            .sharingOneSocket(loop);
  }

  @AfterEach
  void stop() throws IOException {
    group.shutdownGracefully(0, 1, SECONDS).syncUninterruptibly();
    peer.close();
    server.close();
  }

  /** Closes its connection when that breaks or may not be used again, as the generator does. */
  private Driver.Connection user(String name) throws Exception {
    Driver.Connection[] own = new Driver.Connection[1];
    StringBuilder reply = new StringBuilder();
    Decoder[] decoder = new Decoder[1];
    Exchange exchange =
        (Exchange)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Exchange.class},
                (proxy, method, values) -> {
                  switch (method.getName()) {
                    case "connected" -> events.add(name + " connected");
                    case "traffic" -> received.add((Integer) values[1]);
                    case "empty" -> reply.append("empty ");
                    case "refused" -> reply.append("refused ").append(values[0]);
                    case "decodeWith" -> decoder[0] = (Decoder) values[0];
                    case "body" -> {
                      byte[] body = ByteBufUtil.getBytes((ByteBuf) values[0]);
                      reply.append(new String(decoder[0].decode(body).readAllBytes(), UTF_8));
                    }
                    case "completed" -> {
                      if (!(Boolean) values[0]) {
                        own[0].close();
                      }
                      events.add((name + " " + reply).strip());
                      reply.setLength(0);
                    }
                    case "broke" -> {
                      own[0].close();
                      events.add(name + " broke: " + ((Throwable) values[0]).getMessage());
                    }
                    default -> {}
                  }
                  return readsBody;
                });
    onLoop(() -> (own[0] = connections.apply(exchange)).open());
    assertThat(next()).isEqualTo(name + " connected");
    return own[0];
  }

  private void onLoop(Runnable work) {
    loop.submit(work).syncUninterruptibly();
  }

  private String next() throws InterruptedException {
    return events.poll(30, SECONDS);
  }

  private void send(String command, Driver.Connection... users) throws IOException {
    Request request = new Request(command, "", List.of(), Wire.ascii("."), true);
    onLoop(() -> List.of(users).forEach(user -> user.send(request)));
    if (peer == null) {
      peer = server.accept();
      peer.setSoTimeout(30_000);
      peer.setTcpNoDelay(true);
    }
    assertThat(peer.getInputStream().read(new byte[9])).as("in one write").isEqualTo(users.length);
  }

  /** Returns once the driver has begun to read it, so that it is read by itself. */
  private void reply(String bytes) throws Exception {
    received.clear();
    write(bytes);
    assertThat(received.poll(30, SECONDS)).isPositive();
    onLoop(() -> {});
  }

  private void write(String bytes) throws IOException {
    peer.getOutputStream().write(bytes.replace("~", "\r\n").getBytes(ISO_8859_1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SET      | +OK~                           |          | "OK"
          INCR     | :-12~                          |          | -12
          GET      | $-1~                           | empty    | null
          GET      | $0~~                           |          | ""
          GET      | $3~nil~                        |          | "nil"
          GET      | $10~a~"Ã©$-1x~                 |          | "a\\r\\n\\"é$-1x"
          GET      | $2~ÿa~                         |          | "\\udcffa"
          BLPOP    | *-1~                           | empty    | null
          LRANGE   | *0~                            | empty    | []
          MGET     | *2~$-1~$-1~                    | empty    | [null,null]
          EVAL     | *3~*2~:2~*1~:1~*0~$-1~         |          | [[2,[1]],[],null]
          SMEMBERS | *2~$1~b~$1~a~                  |          | ["a","b"]
          HGETALL  | *4~$1~b~$1~1~$1~a~$1~2~        |          | {"a":"2","b":"1"}
          GET      | -WRONGTYPE no~                 | refused WRONGTYPE no |
          EXEC     | *3~:1~-ERR one~-ERR two~       | refused ERR one      |
          """)
  void aReplyIsTheSameWhereverItIsSplit(String command, String reply, String sort, String json)
      throws Exception {
    Driver.Connection user = user("a");
    String bytes = reply.replace("~", "\r\n");
    for (int trial = 0; trial < 2 * bytes.length(); trial++) {
      int split = trial / 2;
      readsBody = trial % 2 == 0;
      send(command, user);
      if (split > 0) {
        reply(bytes.substring(0, split));
        assertThat(events).isEmpty();
      }
      reply(bytes.substring(split));
      assertThat(next())
          .isEqualTo(
              "a"
                  + (sort == null ? "" : " " + sort)
                  + (json == null || !readsBody ? "" : " " + json));
    }
  }

  @Test
  void eachElementOfExecsReplyIsOrderedAsItsOwnCommandsIs() throws Exception {
    Driver.Connection user = user("a");
    for (String command : List.of("MULTI", "LRANGE", "SMEMBERS")) {
      send(command, user);
      reply("+OK~");
      next();
    }
    send("EXEC", user);
    reply("*2~*2~:2~:1~*2~:2~:1~");
    assertThat(next()).isEqualTo("a [[2,1],[1,2]]");
  }

  @Test
  void aLateReplyGoesToNobodyAndThoseBehindItGetTheirOwn() throws Exception {
    Driver.Connection first = user("a");
    Driver.Connection second = user("b");
    send("GET", first, second);
    onLoop(first::close);
    write("+late~+own~");
    assertThat(next()).isEqualTo("b \"own\"");
    try (Socket old = peer) {
      peer = null;
      send("GET", second);
      write("+anew~");
      assertThat(next()).isEqualTo("b \"anew\"");
      assertThat(old.getInputStream().read()).as("the end of the old socket").isEqualTo(-1);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "$5~ab, the reply was cut short",
    "*2~:1~, the reply was cut short",
    "'', the server closed the connection without a reply",
    "HTTP/1.1 400 Bad~, 'the reply is not in Redis''s protocol, RESP2'",
    "$2~abcd~, 'the reply is not in Redis''s protocol, RESP2'"
  })
  void allItsUsersHearOfALostConnectionAfterTheRepliesThatCame(String rest, String why)
      throws Exception {
    send("GET", user("a"), user("b"), user("c"));
    write(":1~" + rest);
    peer.close();
    assertThat(List.of(next(), next(), next(), next()))
        .containsExactly("a 1", "a broke: " + why, "b broke: " + why, "c broke: " + why);
  }

  @ParameterizedTest
  @ValueSource(strings = {"+unasked~", "*2~:1~", "$9~una"})
  void anUnaskedReplyFailsTheNextRequest(String extra) throws Exception {
    Driver.Connection user = user("a");
    send("GET", user);
    reply(":1~" + extra);
    assertThat(next()).isEqualTo("a 1");
    onLoop(() -> user.send(new Request("GET", "", List.of(), Wire.ascii("."), true)));
    assertThat(next()).isEqualTo("a broke: the server sent a reply that nobody asked for");
  }
}
