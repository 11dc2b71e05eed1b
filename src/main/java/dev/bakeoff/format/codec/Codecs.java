package dev.bakeoff.format.codec;

import dev.bakeoff.api.Codec;
import dev.bakeoff.format.schema.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The table of built-in codecs. A library is loaded only when its codec is made. */
public final class Codecs {
  /**
   * One built-in codec.
   *
   * @param library the name of its jar, without the version; empty for the JDK
   * @param create takes the inferred schema, which is worked out only if asked for
   * @param limits what it cannot hold, apart from what its schema refuses
   * @param walksTree whether Bakeoff's code takes the tree apart and rebuilds it, or the library's
   */
  public record BuiltIn(
      String name,
      boolean byDefault,
      String library,
      String description,
      Function<Supplier<Type.Struct>, Codec> create,
      Set<Limit> limits,
      boolean walksTree) {
    BuiltIn(
        String name,
        boolean byDefault,
        String library,
        String description,
        Function<Supplier<Type.Struct>, Codec> create) {
      this(name, byDefault, library, description, create, EnumSet.of(Limit.HALF_SURROGATE), true);
    }

    private BuiltIn cannotHold(Limit... more) {
      return new BuiltIn(
          name,
          byDefault,
          library,
          description,
          create,
          EnumSet.of(Limit.HALF_SURROGATE, more),
          walksTree);
    }

    private BuiltIn leftToLibrary() {
      return new BuiltIn(name, byDefault, library, description, create, limits, false);
    }
  }

  public static final List<BuiltIn> ALL =
      List.of(
          new BuiltIn("jackson", true, "jackson-databind", "JSON", schema -> JacksonCodec.json())
              .leftToLibrary()
              .cannotHold(Limit.NOT_FINITE),
          new BuiltIn("gson", true, "gson", "JSON", schema -> new GsonCodec())
              .leftToLibrary()
              .cannotHold(Limit.NOT_FINITE),
          new BuiltIn("fastjson2", true, "fastjson2", "JSON", schema -> new FastjsonCodec())
              .leftToLibrary()
              .cannotHold(Limit.NOT_FINITE, Limit.TYPE_KEY),
          new BuiltIn("yaml", false, "snakeyaml", "YAML", schema -> new YamlCodec())
              .leftToLibrary()
              .cannotHold(Limit.BYTE_ORDER_MARK),
          new BuiltIn(
                  "msgpack", true, "msgpack-core", "MessagePack", schema -> new MessagePackCodec())
              .cannotHold(Limit.OVER_64_BITS),
          new BuiltIn(
                  "cbor", true, "jackson-dataformat-cbor", "CBOR", schema -> JacksonCodec.cbor())
              .leftToLibrary(),
          new BuiltIn(
                  "smile",
                  false,
                  "jackson-dataformat-smile",
                  "Smile, Jackson's binary JSON",
                  schema -> JacksonCodec.smile())
              .leftToLibrary(),
          new BuiltIn("java", false, "", "Java's built-in serialization", schema -> new JavaCodec())
              .leftToLibrary(),
          new BuiltIn(
              "protobuf",
              true,
              "protobuf-java",
              "Protocol Buffers through coded streams; inferred schema",
              schema -> new ProtobufCodec(schema.get())),
          new BuiltIn(
              "protobuf-dynamic",
              false,
              "protobuf-java",
              "Protocol Buffers through DynamicMessage; inferred schema",
              schema -> new DynamicProtobufCodec(schema.get())),
          new BuiltIn(
              "thrift-binary",
              false,
              "libthrift",
              "Thrift's binary protocol; inferred schema",
              schema -> new ThriftCodec(schema.get(), false)),
          new BuiltIn(
              "thrift-compact",
              true,
              "libthrift",
              "Thrift's compact protocol; inferred schema",
              schema -> new ThriftCodec(schema.get(), true)),
          new BuiltIn(
              "avro",
              true,
              "avro",
              "Avro through generic records; inferred schema",
              schema -> new AvroCodec(schema.get())));

  private Codecs() {}

  public static Optional<BuiltIn> named(String name) {
    return ALL.stream().filter(entry -> entry.name.equals(name)).findFirst();
  }
}
