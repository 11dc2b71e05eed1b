package dev.bakeoff.kind.format.codec;

import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.mapping.Type;
import org.jspecify.annotations.Nullable;

/** Where a codec gets its schema: from a binding if there is one, and otherwise from the data. */
@FunctionalInterface
public interface CodecSchema {
  /** It is worked out only if asked for. */
  Type.Struct inferred();

  default @Nullable Binding binding() {
    return null;
  }
}
