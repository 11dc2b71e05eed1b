package dev.bakeoff.kind.load.reply;

import dev.bakeoff.kind.load.driver.EventFormat;
import io.netty.buffer.ByteBuf;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import org.jspecify.annotations.Nullable;

/**
 * Counts the events of one streamed reply as its body arrives. It passes the body on to the reply's
 * check, with any compression undone, as far as the last event that is wanted.
 */
public final class EventStream {
  private final ReplyCheck check;
  private final long most;

  /** Null where the driver tells of each event. */
  private final @Nullable EventSplitter splitter;

  private @Nullable EmbeddedChannel decoders;
  private String encoding = "";
  private boolean isUndecodable;
  private long events;

  public EventStream(EventFormat format, ReplyCheck check) {
    this.check = check;
    most = check.mostEvents();
    splitter =
        switch (format) {
          case MESSAGES -> null;
          case SERVER_SENT -> new ServerSentEvents();
          case JSON_LINES -> new JsonLines();
        };
  }

  public void encoding(String contentEncoding) {
    encoding = contentEncoding;
    decoders = ContentCodings.decoding(contentEncoding, this::split);
  }

  /** The buffer is only lent. */
  public void body(ByteBuf part) {
    if (decoders == null) {
      split(part);
    } else if (!isUndecodable && part.isReadable()) {
      try {
        decoders.writeInbound(part.retainedSlice());
      } catch (DecoderException e) {
        isUndecodable = true;
        // What follows the last wanted event is no part of the reply.
        if (!hasEnough()) {
          check.undecodable(encoding, e);
        }
      }
    }
  }

  private void split(ByteBuf part) {
    int at = splitter == null ? part.writerIndex() : part.readerIndex();
    while (splitter != null && at < part.writerIndex() && !hasEnough()) {
      int last = part.forEachByte(at, part.writerIndex() - at, splitter);
      at = last < 0 ? part.writerIndex() : last + 1;
      events += last < 0 ? 0 : 1;
    }
    check.body(
        at == part.writerIndex() ? part : part.slice(part.readerIndex(), at - part.readerIndex()));
  }

  /** An event that the driver has found. */
  public void event() {
    events++;
  }

  /** The server has ended the body. */
  public void ended() {
    events += splitter != null && !hasEnough() && splitter.endsWithBody() ? 1 : 0;
  }

  public long events() {
    return events;
  }

  /** Whether {@code --max-events} ends it here. */
  public boolean hasEnough() {
    return events >= most;
  }

  /** Frees the decoders' memory, which is outside the heap. */
  public void close() {
    EmbeddedChannel open = decoders;
    decoders = null;
    try {
      if (open != null) {
        open.finishAndReleaseAll();
      }
    } catch (DecoderException e) {
      // The reply has been judged already.
    }
  }
}
