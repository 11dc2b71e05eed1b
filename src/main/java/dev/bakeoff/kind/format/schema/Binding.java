package dev.bakeoff.kind.format.schema;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.mapping.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A schema file made ready for one input: the files that a codec needs in place of an inferred
 * schema.
 *
 * @param data the messages in the schema's own terms, as plain JSON
 * @param definition the schema as its format's parser gave it
 * @param type the root as {@link SchemaJson}; null for Avro, whose own schema serves
 * @param root the name of the root's message or class
 * @param code the folder of generated classes or modules, if any were asked for
 */
public record Binding(
    String data, String definition, @Nullable String type, String root, @Nullable String code) {

  public Type.Struct readType() throws IOException {
    return SchemaJson.read(Files.readString(Path.of(requireNonNull(type))));
  }
}
