package dev.bakeoff.testing;

import dev.bakeoff.kind.load.traffic.ProtoSource;
import dev.bakeoff.mapping.proto.ProtoFiles;
import dev.bakeoff.mapping.proto.RpcMethod;
import java.nio.file.Path;
import java.util.List;

/** A gRPC service with every sort of field, whose imports start two folders above its file. */
public final class ShopSchema {
  private static final Path FILE =
      Path.of("src/test/resources/schemas/calls/proto/shop/v1/items.proto");

  private ShopSchema() {}

  public static ProtoFiles read() {
    Programs.require("protoc");
    return new ProtoSource(List.of(FILE), List.of(), "protoc", Path.of("")).read();
  }

  public static RpcMethod method(String name) {
    return read().method("shop.v1.Items/" + name);
  }
}
