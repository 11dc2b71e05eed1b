package dev.bakeoff.service;

import dev.bakeoff.io.Http2Frames;
import dev.bakeoff.io.Url;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http2.DefaultHttp2Headers;
import io.netty.handler.codec.http2.DefaultHttp2HeadersDecoder;
import io.netty.handler.codec.http2.DefaultHttp2HeadersEncoder;
import io.netty.handler.codec.http2.Http2CodecUtil;
import io.netty.handler.codec.http2.Http2Exception;
import io.netty.handler.codec.http2.Http2Flags;
import io.netty.handler.codec.http2.Http2FrameTypes;
import io.netty.handler.codec.http2.Http2HeadersDecoder;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.util.Arrays;
import java.util.Set;

/**
 * Passes if a server says SERVING by gRPC's health protocol. One that lacks that service, or keeps
 * it behind a login, passes by answering at all.
 */
final class GrpcCheck {
  private static final byte[] EMPTY_MESSAGE = new byte[5];
  private static final byte[] SERVING = {0, 0, 0, 0, 2, 8, 1};

  /** PERMISSION_DENIED, UNIMPLEMENTED and UNAUTHENTICATED. */
  private static final Set<String> WILL_NOT_SAY = Set.of("7", "12", "16");

  private GrpcCheck() {}

  static void ask(Url url, Socket socket) throws IOException, Http2Exception {
    ByteBuf headers = Unpooled.buffer();
    new DefaultHttp2HeadersEncoder()
        .encodeHeaders(
            1,
            new DefaultHttp2Headers()
                .method("POST")
                .scheme("http")
                .authority(url.hostAndPort())
                .path("/grpc.health.v1.Health/Check")
                .add("te", "trailers")
                .add("content-type", "application/grpc"),
            headers);
    ByteBuf call = Unpooled.buffer().writeBytes(Http2CodecUtil.connectionPrefaceBuf());
    Http2Frames.write(call, Http2FrameTypes.SETTINGS, 0, 0, new byte[0]);
    Http2Frames.write(
        call, Http2FrameTypes.HEADERS, Http2Flags.END_HEADERS, 1, ByteBufUtil.getBytes(headers));
    Http2Frames.write(call, Http2FrameTypes.DATA, Http2Flags.END_STREAM, 1, EMPTY_MESSAGE);
    socket.getOutputStream().write(ByteBufUtil.getBytes(call));

    ByteArrayOutputStream body = new ByteArrayOutputStream();
    String status = readReply(new DataInputStream(socket.getInputStream()), body);
    if (!Arrays.equals(body.toByteArray(), SERVING) && !WILL_NOT_SAY.contains(status)) {
      throw new IOException(status.equals("0") ? "it is not SERVING" : "grpc-status " + status);
    }
  }

  /** Returns the call's status. */
  private static String readReply(DataInputStream in, ByteArrayOutputStream body)
      throws IOException, Http2Exception {
    Http2HeadersDecoder decoder = new DefaultHttp2HeadersDecoder(false);
    while (true) {
      int lengthAndType = in.readInt();
      boolean isLast = (in.readByte() & Http2Flags.END_STREAM) != 0;
      int stream = in.readInt();
      byte[] payload = in.readNBytes(lengthAndType >>> 8);
      if ((byte) lengthAndType == Http2FrameTypes.DATA) {
        body.writeBytes(payload);
      } else if ((byte) lengthAndType == Http2FrameTypes.HEADERS) {
        CharSequence status =
            decoder
                .decodeHeaders(stream, Unpooled.wrappedBuffer(payload))
                .get("grpc-status", "missing");
        if (isLast) {
          return status.toString();
        }
      }
    }
  }
}
