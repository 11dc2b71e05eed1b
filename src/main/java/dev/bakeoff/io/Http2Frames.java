package dev.bakeoff.io;

import io.netty.buffer.ByteBuf;

/** HTTP/2's framing, for code that uses a plain socket and so has no pipeline of Netty's. */
public final class Http2Frames {
  private Http2Frames() {}

  public static void write(ByteBuf out, int type, int flags, int stream, byte[] payload) {
    out.writeMedium(payload.length)
        .writeByte(type)
        .writeByte(flags)
        .writeInt(stream)
        .writeBytes(payload);
  }
}
