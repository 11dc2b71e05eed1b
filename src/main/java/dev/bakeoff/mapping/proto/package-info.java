/**
 * Protocol Buffers' JSON mapping. {@code Protoc} reads a schema into {@code ProtoFiles}, {@code
 * ProtoFit} fits values to one of its messages, and {@code ProtobufCodec} writes them. An {@code
 * RpcMethod} has two {@code MessageType}s, which take JSON text all the way to bytes and back.
 */
package dev.bakeoff.mapping.proto;
