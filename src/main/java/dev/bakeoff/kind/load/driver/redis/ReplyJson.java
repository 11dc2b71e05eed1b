package dev.bakeoff.kind.load.driver.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.bakeoff.kind.load.driver.socket.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.redis.AbstractStringRedisMessage;
import io.netty.handler.codec.redis.ArrayHeaderRedisMessage;
import io.netty.handler.codec.redis.BulkStringRedisContent;
import io.netty.handler.codec.redis.FullBulkStringRedisMessage;
import io.netty.handler.codec.redis.IntegerRedisMessage;
import io.netty.handler.codec.redis.LastBulkStringRedisContent;
import io.netty.handler.codec.redis.RedisMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Writes one reply as JSON, for checks and captures. What a server may give in any order is sorted,
 * so that equal replies have equal bytes. All its text has one character for each byte.
 */
final class ReplyJson {
  private static final Set<String> SETS =
      Set.of("SMEMBERS", "SINTER", "SUNION", "SDIFF", "KEYS", "HKEYS", "HVALS");
  private static final Set<String> MAPS = Set.of("HGETALL", "CONFIG");

  private final String command;
  private final List<String> executed;
  private final Deque<Array> open = new ArrayDeque<>();
  private final ByteBuf string = Unpooled.buffer(0);
  private String whole = "";

  /** {@code command} is empty unless the array is all of one command's reply. */
  private record Array(long length, String command, List<String> elements) {
    String json() {
      if (MAPS.contains(command) && length % 2 == 0) {
        return IntStream.range(0, elements.size() / 2)
            .mapToObj(i -> elements.get(2 * i) + ":" + elements.get(2 * i + 1))
            .sorted()
            .collect(joining(",", "{", "}"));
      }
      return (SETS.contains(command) ? elements.stream().sorted() : elements.stream())
          .collect(joining(",", "[", "]"));
    }
  }

  /** For EXEC, {@code executed} has the command that each element answers. */
  ReplyJson(String command, List<String> executed) {
    this.command = command;
    this.executed = executed;
  }

  void add(RedisMessage piece) {
    if (piece instanceof ArrayHeaderRedisMessage header) {
      Array array = new Array(header.length(), answered(), new ArrayList<>());
      if (header.length() > 0) {
        open.push(array);
      } else {
        add(header.isNull() ? "null" : array.json());
      }
    } else if (piece instanceof FullBulkStringRedisMessage full && full.isNull()) {
      add("null");
    } else if (piece instanceof BulkStringRedisContent part) {
      string.writeBytes(part.content().duplicate());
      if (piece instanceof LastBulkStringRedisContent) {
        add(quoted(string));
        string.clear();
      }
    } else if (piece instanceof IntegerRedisMessage number) {
      add(Long.toString(number.value()));
    } else if (piece instanceof AbstractStringRedisMessage line) {
      add(quoted(Unpooled.copiedBuffer(line.content(), UTF_8)));
    }
  }

  private void add(String value) {
    String done = value;
    for (Array array = open.peek(); array != null; array = open.peek()) {
      array.elements.add(done);
      if (array.elements.size() < array.length) {
        return;
      }
      done = open.pop().json();
    }
    whole = done;
  }

  /** The command whose reply begins here, if one does. */
  private String answered() {
    if (open.isEmpty()) {
      return command;
    }
    int place = open.element().elements.size();
    return open.size() == 1 && place < executed.size() ? executed.get(place) : "";
  }

  /** Bytes that are not UTF-8 become lone surrogates, which no text has, so no two values meet. */
  private static String quoted(ByteBuf bytes) {
    boolean isText = ByteBufUtil.isText(bytes, UTF_8);
    StringBuilder json = new StringBuilder(bytes.readableBytes() + 2).append('"');
    for (char c : JsonStringEncoder.getInstance().quoteAsString(bytes.toString(ISO_8859_1))) {
      if (c < 0x80 || isText) {
        json.append(c);
      } else {
        json.append("\\udc").append(Integer.toHexString(c));
      }
    }
    return json.append('"').toString();
  }

  ByteBuf whole() {
    return Wire.ascii(whole);
  }
}
