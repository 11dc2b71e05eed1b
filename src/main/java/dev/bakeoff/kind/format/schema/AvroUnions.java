package dev.bakeoff.kind.format.schema;

import java.util.List;
import java.util.Map;
import org.apache.avro.Schema;

/**
 * How the tree holds a value of a user's Avro union: as it is where its kind tells the branch, and
 * otherwise as a list of the branch's index and the value. Null is always itself.
 */
public final class AvroUnions {
  private AvroUnions() {}

  public static boolean needsIndex(Schema union) {
    return union.getTypes().stream().map(AvroUnions::kindOf).distinct().count()
        < union.getTypes().size();
  }

  /** The class of this schema's values in the tree. */
  public static Class<?> kindOf(Schema schema) {
    return switch (schema.getType()) {
      case BOOLEAN -> Boolean.class;
      case INT, LONG, FLOAT, DOUBLE -> Number.class;
      case STRING, BYTES, ENUM, FIXED -> String.class;
      case ARRAY -> List.class;
      case RECORD, MAP -> Map.class;
      case NULL, UNION -> Void.class;
    };
  }
}
