package dev.bakeoff.kind.format.codec;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.kind.format.schema.ProtoSchema;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.mapping.proto.ProtoFiles;
import dev.bakeoff.mapping.proto.ProtobufCodec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The table of built-in codecs. A library is loaded only when its codec is made. */
public final class Codecs {
  /**
   * One built-in codec.
   *
   * @param library the name of its jar, without the version; empty for the JDK
   * @param language that of its schema, if it needs one
   * @param limits what it cannot hold, apart from what its schema refuses
   * @param walksTree whether Bakeoff's code takes the tree apart and rebuilds it, or the library's
   */
  public record BuiltIn(
      String name,
      boolean byDefault,
      String library,
      String description,
      Factory factory,
      @Nullable SchemaLanguage language,
      Set<Limit> limits,
      boolean walksTree) {

    BuiltIn(String name, boolean byDefault, String library, String description, Factory factory) {
      this(
          name,
          byDefault,
          library,
          description,
          factory,
          null,
          EnumSet.of(Limit.HALF_SURROGATE),
          true);
    }

    public Codec create(CodecSchema schema) throws Exception {
      return factory.create(schema);
    }

    private BuiltIn cannotHold(Limit... more) {
      return new BuiltIn(
          name,
          byDefault,
          library,
          description,
          factory,
          language,
          EnumSet.of(Limit.HALF_SURROGATE, more),
          walksTree);
    }

    private BuiltIn leftToLibrary() {
      return new BuiltIn(name, byDefault, library, description, factory, language, limits, false);
    }

    private BuiltIn with(SchemaLanguage schemas) {
      return new BuiltIn(
          name, byDefault, library, description, factory, schemas, limits, walksTree);
    }
  }

  /** Makes a codec. */
  @FunctionalInterface
  public interface Factory {
    Codec create(CodecSchema schema) throws Exception;
  }

  /** What ends the name of a codec that runs generated code. */
  public static final String GENERATED = "-generated";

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
                  "Protocol Buffers through coded streams",
                  schema -> new ProtobufCodec(protoType(schema)))
              .with(SchemaLanguage.PROTO),
          new BuiltIn(
                  "protobuf-dynamic",
                  false,
                  "protobuf-java",
                  "Protocol Buffers through DynamicMessage",
                  Codecs::dynamicProtobuf)
              .with(SchemaLanguage.PROTO),
          new BuiltIn(
                  "protobuf-generated",
                  false,
                  "protobuf-java",
                  "Protocol Buffers through protoc's classes",
                  schema -> new GeneratedProtobufCodec(bound(schema)))
              .with(SchemaLanguage.PROTO),
          new BuiltIn(
                  "thrift-binary",
                  false,
                  "libthrift",
                  "Thrift's binary protocol",
                  schema -> new ThriftCodec(type(schema), false))
              .with(SchemaLanguage.THRIFT),
          new BuiltIn(
                  "thrift-compact",
                  true,
                  "libthrift",
                  "Thrift's compact protocol",
                  schema -> new ThriftCodec(type(schema), true))
              .with(SchemaLanguage.THRIFT),
          new BuiltIn(
                  "thrift-generated",
                  false,
                  "libthrift",
                  "the compact protocol through thrift's classes",
                  schema -> new GeneratedThriftCodec(bound(schema), true))
              .with(SchemaLanguage.THRIFT),
          new BuiltIn(
                  "thrift-binary-generated",
                  false,
                  "libthrift",
                  "the binary protocol through thrift's classes",
                  schema -> new GeneratedThriftCodec(bound(schema), false))
              .with(SchemaLanguage.THRIFT),
          new BuiltIn(
                  "avro",
                  true,
                  "avro",
                  "Avro through generic records",
                  schema ->
                      schema.binding() == null
                          ? new AvroCodec(schema.inferred())
                          : new AvroFileCodec(bound(schema)))
              .with(SchemaLanguage.AVRO),
          new BuiltIn(
                  "avro-generated",
                  false,
                  "avro",
                  "Avro through its compiler's classes",
                  schema -> new AvroFileCodec(bound(schema)))
              .with(SchemaLanguage.AVRO));

  private Codecs() {}

  public static Optional<BuiltIn> named(String name) {
    return ALL.stream().filter(entry -> entry.name.equals(name)).findFirst();
  }

  private static Binding bound(CodecSchema schema) {
    return requireNonNull(schema.binding());
  }

  private static Type.Struct type(CodecSchema schema) throws IOException {
    return schema.binding() == null ? schema.inferred() : bound(schema).readType();
  }

  private static Type.Struct protoType(CodecSchema schema) throws IOException {
    return schema.binding() == null ? ProtoSchema.adapt(schema.inferred()) : type(schema);
  }

  private static Codec dynamicProtobuf(CodecSchema schema) throws IOException {
    Type.Struct root = protoType(schema);
    return new DynamicProtobufCodec(
        root,
        schema.binding() == null
            ? ProtoDescriptors.of(root)
            : requireNonNull(
                new ProtoFiles(ProtoFiles.readSet(Path.of(bound(schema).definition())))
                    .messages()
                    .get(root.name())));
  }
}
