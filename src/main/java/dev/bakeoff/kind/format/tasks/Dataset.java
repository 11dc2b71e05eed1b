package dev.bakeoff.kind.format.tasks;

import dev.bakeoff.kind.format.input.JsonInput;
import dev.bakeoff.kind.format.schema.SchemaJson;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.StopStudy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The data, loaded on first use, and the schemas inferred from it. */
final class Dataset {
  private final Path file;
  private @Nullable Object tree;
  private boolean loaded;

  Dataset(Path file) {
    this.file = file;
  }

  @Nullable Object tree() {
    if (!loaded) {
      try {
        tree = JsonInput.load(file);
      } catch (IOException e) {
        throw StopStudy.cannotUse(file, e);
      }
      loaded = true;
    }
    return tree;
  }

  /** The file as it is, for a study of compressors alone. */
  byte[] bytes() {
    try {
      if (tree == null) {
        tree = Files.readAllBytes(file);
      }
      return (byte[]) tree;
    } catch (IOException e) {
      throw new StopStudy("cannot read " + file + ": " + BadInput.explain(e));
    }
  }

  /**
   * The schema is inferred once and saved beside the data, since the worker that measures memory
   * must not load the data.
   */
  Type.Struct schema(String variant, Supplier<Type.Struct> infer) {
    Path saved = file.resolveSibling(file.getFileName() + "." + variant + ".schema");
    try {
      if (Files.exists(saved)) {
        return SchemaJson.read(Files.readString(saved));
      }
      Type.Struct schema = infer.get();
      Files.writeString(saved, SchemaJson.write(schema));
      return schema;
    } catch (IOException e) {
      throw StopStudy.cannotUse(saved, e);
    }
  }
}
