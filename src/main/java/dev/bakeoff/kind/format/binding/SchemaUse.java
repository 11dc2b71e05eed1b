package dev.bakeoff.kind.format.binding;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.format.schema.SchemaLanguage;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a contender uses a schema.
 *
 * @param own the user's schema; null for the inferred one
 * @param importFolders where to look for the files that the schema needs
 * @param compiler the program that reads the schema; Avro needs none
 * @param batched whether a message is a list of what the schema describes
 * @param bytes how the data writes bytes
 */
public record SchemaUse(
    SchemaLanguage language,
    @Nullable SchemaChoice own,
    List<String> importFolders,
    String compiler,
    Code code,
    boolean batched,
    boolean omitDefaults,
    List<ByteSpelling.Choice> bytes) {

  /** What is to be generated. */
  public enum Code {
    NONE,
    JAVA,
    PYTHON
  }

  /** This use for a file that Bakeoff wrote, which describes a whole message. */
  SchemaUse ofInferred(Path file) {
    return new SchemaUse(
        language,
        new SchemaChoice(file.toString(), null),
        List.of(),
        compiler,
        code,
        false,
        omitDefaults,
        List.of());
  }

  SchemaChoice choice() {
    return requireNonNull(own);
  }
}
