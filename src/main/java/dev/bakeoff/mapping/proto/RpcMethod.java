package dev.bakeoff.mapping.proto;

import com.google.protobuf.Descriptors.MethodDescriptor;

/**
 * A method of a gRPC service.
 *
 * @param name as {@code pkg.Service/Method}
 */
public record RpcMethod(
    String name, MessageType request, MessageType reply, boolean takesStream, boolean givesStream) {
  static RpcMethod of(MethodDescriptor method, ProtoFiles files) {
    return new RpcMethod(
        nameOf(method.getFullName()),
        new MessageType(method.getInputType(), files),
        new MessageType(method.getOutputType(), files),
        method.isClientStreaming(),
        method.isServerStreaming());
  }

  /** The one text of all JSON that maps to the same reply. Throws bad input if it maps to none. */
  public byte[] comparable(byte[] json) {
    return reply.comparable(json, givesStream);
  }

  /** A method's name as a path has it, where a user may have written a dot or a leading slash. */
  public static String nameOf(String written) {
    return written.replaceFirst("^[/.]", "").replaceFirst("^([^/]*)\\.([^./]*)$", "$1/$2");
  }

  public static String serviceOf(String written) {
    return nameOf(written).replaceFirst("/.*", "");
  }
}
