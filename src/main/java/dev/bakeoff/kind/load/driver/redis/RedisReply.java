package dev.bakeoff.kind.load.driver.redis;

import dev.bakeoff.kind.load.driver.Exchange;
import io.netty.buffer.ByteBuf;
import io.netty.handler.codec.redis.ArrayHeaderRedisMessage;
import io.netty.handler.codec.redis.BulkStringHeaderRedisMessage;
import io.netty.handler.codec.redis.DefaultBulkStringRedisContent;
import io.netty.handler.codec.redis.ErrorRedisMessage;
import io.netty.handler.codec.redis.FullBulkStringRedisMessage;
import io.netty.handler.codec.redis.LastBulkStringRedisContent;
import io.netty.handler.codec.redis.RedisMessage;
import org.jspecify.annotations.Nullable;

/** Follows one reply after another through the pieces that Netty's decoder makes of them. */
final class RedisReply {
  private static final int LONGEST_PLAIN_LINE = 18;
  private static final int CRLF = '\r' << 8 | '\n';
  private static final int NO_LENGTH = '-' << 24 | '1' << 16 | CRLF;

  /** How many values are still to come, in arrays of any depth. */
  private long missing;

  private boolean isEmpty;
  private @Nullable String error;
  private @Nullable ReplyJson json;

  void begin(@Nullable ReplyJson wanted) {
    missing = 1;
    isEmpty = true;
    error = null;
    json = wanted;
  }

  boolean hasBegun() {
    return missing > 0;
  }

  /**
   * The short path, for a reply that nothing will read: skips a status, a number or a string that
   * has arrived whole. Whatever else comes it leaves to Netty's decoder, which has the last word.
   */
  boolean skipPlain(ByteBuf bytes) {
    int start = bytes.readerIndex();
    int limit = Math.min(bytes.writerIndex() - 1, start + LONGEST_PLAIN_LINE);
    int end = start + 1;
    long number = 0;
    boolean isNumber = true;
    for (; end < limit && bytes.getByte(end) >= ' '; end++) {
      int digit = bytes.getByte(end) - '0';
      isNumber &= digit >= 0 && digit <= 9;
      number = 10 * number + digit;
    }
    if (end == start + 1 || end >= limit || bytes.getShort(end) != CRLF) {
      return false;
    }
    byte type = bytes.getByte(start);
    isEmpty = type == '$' && bytes.getInt(start + 1) == NO_LENGTH;
    long last = type == '$' && isNumber ? end + 2 + number : end;
    boolean isPlain = isEmpty || type == '+' || (isNumber && (type == ':' || type == '$'));
    if (!isPlain || last + 2 > bytes.writerIndex() || bytes.getShort((int) last) != CRLF) {
      return false;
    }
    bytes.readerIndex((int) last + 2);
    error = null;
    json = null;
    return true;
  }

  /** Returns whether the reply is now whole. */
  boolean add(RedisMessage piece) {
    if (json != null) {
      json.add(piece);
    }
    if (piece instanceof BulkStringHeaderRedisMessage
        || (piece instanceof DefaultBulkStringRedisContent
            && !(piece instanceof LastBulkStringRedisContent))) {
      return false;
    }
    if (piece instanceof ArrayHeaderRedisMessage array) {
      missing += Math.max(0, array.length());
    } else if (piece instanceof ErrorRedisMessage refusal) {
      error = error != null ? error : refusal.content();
    } else {
      isEmpty &= piece instanceof FullBulkStringRedisMessage string && string.isNull();
    }
    return --missing == 0;
  }

  /** The first error in it, which may be an element of an array, as in EXEC's. */
  @Nullable String error() {
    return error;
  }

  void giveTo(Exchange exchange) {
    if (error != null) {
      exchange.refused(error);
      return;
    }
    if (isEmpty) {
      exchange.empty();
    }
    if (json != null) {
      json.giveTo(exchange);
    }
  }
}
