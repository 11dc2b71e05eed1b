package dev.bakeoff.kind.load.driver.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.bakeoff.kind.load.driver.Decoder;
import dev.bakeoff.kind.load.driver.Exchange;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.redis.AbstractStringRedisMessage;
import io.netty.handler.codec.redis.ArrayHeaderRedisMessage;
import io.netty.handler.codec.redis.BulkStringHeaderRedisMessage;
import io.netty.handler.codec.redis.BulkStringRedisContent;
import io.netty.handler.codec.redis.FullBulkStringRedisMessage;
import io.netty.handler.codec.redis.IntegerRedisMessage;
import io.netty.handler.codec.redis.RedisMessage;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Writes one reply as JSON, for checks and captures. What a server may give in any order is sorted,
 * so that equal replies have equal bytes. All its text has one character for each byte.
 *
 * <p>While the clock runs, the values are only copied, each after a mark of its type and a number.
 */
final class ReplyJson implements Decoder {
  private static final Set<String> SETS =
      Set.of("SMEMBERS", "SINTER", "SUNION", "SDIFF", "KEYS", "HKEYS", "HVALS");
  private static final Set<String> MAPS = Set.of("HGETALL", "CONFIG");

  private final String command;
  private final List<String> executed;
  private final Deque<Array> open = new ArrayDeque<>();
  private final ByteBuf copied = Unpooled.buffer();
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
      copied.writeByte('*').writeLong(header.length());
    } else if (piece instanceof IntegerRedisMessage number) {
      copied.writeByte(':').writeLong(number.value());
    } else if (piece instanceof BulkStringHeaderRedisMessage header) {
      copied.writeByte('$').writeLong(header.bulkStringLength());
    } else if (piece instanceof AbstractStringRedisMessage line) {
      byte[] text = line.content().getBytes(UTF_8);
      copied.writeByte('$').writeLong(text.length).writeBytes(text);
    } else if (piece instanceof BulkStringRedisContent part) {
      if (part instanceof FullBulkStringRedisMessage full) {
        copied.writeByte('$').writeLong(full.isNull() ? -1 : full.content().readableBytes());
      }
      copied.writeBytes(part.content().duplicate());
    }
  }

  void giveTo(Exchange exchange) {
    exchange.decodeWith(this);
    exchange.body(copied);
  }

  @Override
  public InputStream decode(byte[] body) {
    for (ByteBuf values = Unpooled.wrappedBuffer(body); values.isReadable(); ) {
      byte type = values.readByte();
      long number = values.readLong();
      if (type == ':') {
        put(Long.toString(number));
      } else if (number < 0) {
        put("null");
      } else if (type == '$') {
        put(quoted(values.readSlice((int) number)));
      } else {
        open.push(new Array(number, answered(), new ArrayList<>()));
        if (number == 0) {
          put(open.pop().json());
        }
      }
    }
    return new ByteArrayInputStream(whole.getBytes(ISO_8859_1));
  }

  private void put(String value) {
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
}
