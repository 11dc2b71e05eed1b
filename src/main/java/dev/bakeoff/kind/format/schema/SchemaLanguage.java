package dev.bakeoff.kind.format.schema;

import dev.bakeoff.mapping.Type;
import dev.bakeoff.mapping.proto.Protoc;
import dev.bakeoff.text.Words;
import java.util.function.Function;

/** The formats that need a schema. */
public enum SchemaLanguage {
  PROTO(".proto", ProtoSchema::text),
  THRIFT(".thrift", ThriftSchema::text),
  AVRO(".avsc", AvroSchema::text);

  private final String extension;

  @SuppressWarnings("ImmutableEnumChecker") // The functions above keep no state.
  private final Function<Type.Struct, String> writer;

  SchemaLanguage(String extension, Function<Type.Struct, String> writer) {
    this.extension = extension;
    this.writer = writer;
  }

  public String extension() {
    return extension;
  }

  /** The flag that gives a schema in this language. */
  public String flag() {
    return "--" + Words.of(this);
  }

  /** The remedy for a compiler that is missing, or does not suit Bakeoff's library. */
  public String howToInstall() {
    return switch (this) {
      case PROTO -> Protoc.HOW_TO_INSTALL;
      case THRIFT ->
          "install thrift 0.17 or later (Debian's thrift-compiler), no newer than Bakeoff's"
              + " libthrift, or name one with --thrift-compiler";
      case AVRO -> "install Bakeoff again, since Avro's compiler comes with it";
    };
  }

  /** An inferred schema as a file's text. Throws {@code CannotHold} if the format cannot. */
  public String text(Type.Struct root) {
    return writer.apply(root);
  }
}
