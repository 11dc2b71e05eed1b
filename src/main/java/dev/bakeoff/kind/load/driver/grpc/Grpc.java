package dev.bakeoff.kind.load.driver.grpc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.TextFormat;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.StandIn;
import dev.bakeoff.kind.load.driver.http.Http2Driver;
import dev.bakeoff.mapping.proto.ProtoFiles;
import dev.bakeoff.mapping.proto.RpcMethod;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** gRPC's driver, which is HTTP/2's with other replies, and its stand-in. */
public final class Grpc {
  /**
   * What every call says of itself. There is no grpc-timeout, which would cost the server a timer.
   */
  public static final List<Map.Entry<String, String>> HEADERS =
      List.of(
          Map.entry("te", "trailers"),
          Map.entry("content-type", GrpcReply.CONTENT_TYPE.toString()),
          Map.entry("grpc-accept-encoding", String.join(",", Messages.COMPRESSIONS)));

  private static final String STAND_IN_SCHEMA =
      """
      name: "warm.proto"
      message_type { name: "Note" field { name: "text" number: 1 type: TYPE_STRING } }
      service {
        name: "Warm"
        method { name: "Get" input_type: "Note" output_type: "Note" }
        method { name: "Watch" input_type: "Note" output_type: "Note" server_streaming: true }
      }
      """;

  /**
   * 200 and gRPC's content type, and then status 0. They are in HPACK, as real servers code them.
   */
  private static final String STAND_IN_HEADERS = "88" + "5f8b1d75d0620d263d4c4d6564";

  private static final String STAND_IN_TRAILERS = "40889acac8b21234da8f" + "0130";

  private Grpc() {}

  public static Driver driver(Destination destination) throws IOException {
    ProtoFiles schema = requireNonNull(destination.schema());
    Map<String, RpcMethod> byPath = new ConcurrentHashMap<>();
    Function<String, RpcMethod> lookUp = path -> schema.method(path.substring(1));
    return new Http2Driver(
        destination,
        (request, exchange) -> {
          RpcMethod method = byPath.computeIfAbsent(request.path(), lookUp);
          return new GrpcReply(exchange, message -> json(method, message), method.givesStream());
        });
  }

  private static byte[] json(RpcMethod method, ByteBuffer message) throws IOException {
    try {
      return method.reply().json(message);
    } catch (IOException e) {
      throw new IOException(
          "a message does not fit the schema of " + method.name() + ": " + e.getMessage(), e);
    }
  }

  public static void check(Destination destination) {
    if (!destination.target().path().equals("/")) {
      throw new BadInput(
          "a gRPC URL ends with its port; name the method with --request 'pkg.Service/Method'");
    }
  }

  public static StandIn standIn(Destination destination) throws IOException {
    ProtoFiles schema =
        new ProtoFiles(List.of(TextFormat.parse(STAND_IN_SCHEMA, FileDescriptorProto.class)));
    String note = "{\"text\": \"warm\"}";
    StandIn server =
        StandIn.http2(
            destination,
            STAND_IN_HEADERS,
            Messages.framed(schema.method("Warm/Get").reply().encode(note.getBytes(ISO_8859_1))),
            STAND_IN_TRAILERS);
    return new StandIn(
        server.destination().withSchema(schema),
        List.of("9 Warm/Get " + note, "Warm/Watch"),
        server.server());
  }
}
