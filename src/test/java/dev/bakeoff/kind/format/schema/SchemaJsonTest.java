package dev.bakeoff.kind.format.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bakeoff.kind.format.input.Reading;
import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Type;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SchemaJsonTest {
  private static Type.Struct infer(Object... messages) {
    return Inference.of(List.of(messages), "$", true);
  }

  @Test
  void everyKindOfTypeAndDefaultComesBackEqual() {
    Map<String, Object> byId = new HashMap<>();
    LongStream.rangeClosed(0, KeyedById.MOST_FIELDS).forEach(id -> byId.put(Long.toString(id), id));
    Map<String, Object> record =
        Map.ofEntries(
            Map.entry("whole", 7L),
            Map.entry("double", 7.0),
            Map.entry("text", "7"),
            Map.entry("flag", true),
            Map.entry("huge", BigInteger.TWO.pow(70)),
            Map.entry("mixed", Arrays.asList(1L, "a", null, List.of(0.5))),
            Map.entry("by_id", byId),
            Map.entry("half a pair \uD800", Map.of()));
    Type.Struct schema = infer(record, record);
    Type.Struct back = SchemaJson.read(new String(SchemaJson.write(schema).getBytes(UTF_8), UTF_8));
    assertThat(back).isEqualTo(schema);
    assertThat(back.fields()).extracting(Field::usual).contains(7L, 7.0, "7", true);
    assertThat(back.fields()).extracting(Field::type).hasAtLeastOneElementOfType(Type.MapOf.class);
  }

  @Test
  void theSchemaOfTheDeepestDocumentComesBack() {
    Type.Struct schema = Type.Struct.wrapping("Leaf", Type.Scalar.BOOL);
    for (int depth = 0; depth < Reading.DEEPEST; depth++) {
      schema = Type.Struct.wrapping("Level" + depth, schema);
    }
    assertThat(SchemaJson.read(SchemaJson.write(schema)).structs()).hasSize(Reading.DEEPEST + 1);
  }
}
