package dev.bakeoff.kind.load.driver.redis;

import dev.bakeoff.kind.load.driver.Exchange;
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
      exchange.body(json.whole());
    }
  }
}
