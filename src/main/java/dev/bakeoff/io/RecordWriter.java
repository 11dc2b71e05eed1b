package dev.bakeoff.io;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.BeanPropertyWriter;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes a record without its empty {@link OmitIfEmpty} fields. jackson-jr omits all nulls or none.
 */
final class RecordWriter implements ValueWriter {
  private final Class<?> type;
  private final List<Field> fields = new ArrayList<>();

  private record Field(BeanPropertyWriter property, boolean omitIfEmpty) {}

  RecordWriter(Class<?> type) {
    this.type = type;
    for (RecordComponent component : type.getRecordComponents()) {
      component.getAccessor().setAccessible(true);
      String name = JsonConventions.fieldName(component);
      fields.add(
          new Field(
              new BeanPropertyWriter(0, name, null, component.getAccessor()),
              component.isAnnotationPresent(OmitIfEmpty.class)));
    }
  }

  @Override
  public void writeValue(JSONWriter writer, JsonGenerator out, Object record) throws IOException {
    List<BeanPropertyWriter> kept = new ArrayList<>();
    for (Field field : fields) {
      if (!field.omitIfEmpty || !isEmpty(field.property.getValueFor(record))) {
        kept.add(field.property);
      }
    }
    writer.writeBeanValue(kept.toArray(new BeanPropertyWriter[0]), record);
  }

  private static boolean isEmpty(@Nullable Object value) {
    return value == null || List.of().equals(value) || Map.of().equals(value);
  }

  @Override
  public Class<?> valueType() {
    return type;
  }
}
