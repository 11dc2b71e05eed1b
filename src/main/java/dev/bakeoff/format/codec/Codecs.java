package dev.bakeoff.format.codec;

import dev.bakeoff.api.Codec;
import dev.bakeoff.format.schema.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The table of built-in codecs. A library is loaded only when its codec is made. */
public final class Codecs {
  /**
   * One built-in codec.
   *
   * @param library the name of its jar, without the version; empty for the JDK
   * @param create takes the inferred schema, which is worked out only if asked for
   */
  public record Entry(
      String name,
      boolean byDefault,
      String library,
      String description,
      Function<Supplier<Type.Struct>, Codec> create) {}

  public static final List<Entry> ALL =
      List.of(
          new Entry("jackson", true, "jackson-databind", "JSON", schema -> JacksonCodec.json()),
          new Entry("gson", true, "gson", "JSON", schema -> new GsonCodec()),
          new Entry("fastjson2", true, "fastjson2", "JSON", schema -> new FastjsonCodec()),
          new Entry("yaml", false, "snakeyaml", "YAML", schema -> new YamlCodec()),
          new Entry(
              "msgpack", true, "msgpack-core", "MessagePack", schema -> new MessagePackCodec()),
          new Entry("cbor", true, "jackson-dataformat-cbor", "CBOR", schema -> JacksonCodec.cbor()),
          new Entry(
              "smile",
              false,
              "jackson-dataformat-smile",
              "Smile, Jackson's binary JSON",
              schema -> JacksonCodec.smile()),
          new Entry("java", false, "", "Java's built-in serialization", schema -> new JavaCodec()),
          new Entry(
              "protobuf",
              true,
              "protobuf-java",
              "Protocol Buffers through coded streams; inferred schema",
              schema -> new ProtobufCodec(schema.get())),
          new Entry(
              "protobuf-dynamic",
              false,
              "protobuf-java",
              "Protocol Buffers through DynamicMessage; inferred schema",
              schema -> new DynamicProtobufCodec(schema.get())),
          new Entry(
              "thrift-binary",
              false,
              "libthrift",
              "Thrift's binary protocol; inferred schema",
              schema -> new ThriftCodec(schema.get(), false)),
          new Entry(
              "thrift-compact",
              true,
              "libthrift",
              "Thrift's compact protocol; inferred schema",
              schema -> new ThriftCodec(schema.get(), true)),
          new Entry(
              "avro",
              true,
              "avro",
              "Avro through generic records; inferred schema",
              schema -> new AvroCodec(schema.get())));

  private Codecs() {}

  public static Optional<Entry> named(String name) {
    return ALL.stream().filter(entry -> entry.name.equals(name)).findFirst();
  }
}
