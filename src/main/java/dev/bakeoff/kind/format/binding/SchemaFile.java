package dev.bakeoff.kind.format.binding;

import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.model.Caveat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A schema as its format's own parser has read it. A mistake in it is thrown as bad input. */
interface SchemaFile {
  /** The type that wraps a batch, and its one field. */
  String BATCH = "BakeoffBatch";

  String BATCH_FIELD = "items";

  static SchemaFile read(SchemaUse use, ByteFields bytes, Path folder) throws IOException {
    return switch (use.language()) {
      case PROTO -> new ProtoFile(use, bytes, folder);
      case THRIFT -> new ThriftFile(use, bytes, folder);
      case AVRO -> new AvroFile(use, bytes, folder);
    };
  }

  /** The parsed schema with all that it imports. It decides the generated code. */
  Path definition();

  /** The root's name as the codec will look it up. */
  String root();

  /** Null for Avro, whose codecs go by the definition. */
  Type.@Nullable Struct type();

  /** One message in the schema's terms. Throws a {@link Misfit} if it does not fit. */
  @Nullable Object fit(@Nullable Object message);

  /** What fitting the messages has shown that bears on the sizes. */
  default Optional<Caveat> caveat() {
    return Optional.empty();
  }

  /** The name and version of the code generator. */
  String generator();

  /** Writes the code into a folder, and returns the Java sources that the root needs. */
  List<Path> generate(Path folder) throws IOException;
}
