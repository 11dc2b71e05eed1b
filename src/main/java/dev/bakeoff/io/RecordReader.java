package dev.bakeoff.io;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.jr.ob.api.ValueReader;
import com.fasterxml.jackson.jr.ob.impl.BeanPropertyReader;
import com.fasterxml.jackson.jr.ob.impl.BeanReader;
import com.fasterxml.jackson.jr.ob.impl.JSONReader;
import com.fasterxml.jackson.jr.ob.impl.RecordsHelpers;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a record, and refuses one that lacks a field. Left to itself, jackson-jr would put 0 in
 * place of a missing number.
 *
 * <p>A field that is absent or null is null if its component is {@code @Nullable}. Otherwise a list
 * or map is empty, a boolean is false, and anything else is an error. Unknown fields are skipped,
 * so that a later version may add some.
 */
final class RecordReader extends ValueReader {
  private static final Map<Class<?>, Object> WHEN_ABSENT =
      Map.of(List.class, List.of(), Map.class, Map.of(), boolean.class, false);

  private final BeanReader fields;
  private final RecordComponent[] components;
  private final Constructor<?> constructor;
  private final boolean[] nullable;

  RecordReader(Class<?> type, BeanReader fields) {
    super(type);
    this.fields = fields;
    components = type.getRecordComponents();
    constructor = RecordsHelpers.findCanonicalConstructor(type);
    constructor.setAccessible(true);
    nullable = new boolean[components.length];
    for (int i = 0; i < nullable.length; i++) {
      nullable[i] = components[i].getAnnotatedType().isAnnotationPresent(Nullable.class);
    }
  }

  @Override
  public Object read(JSONReader reader, JsonParser in) throws IOException {
    @Nullable Object[] values = new Object[components.length];
    for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
      BeanPropertyReader field = fields.findProperty(name);
      if (in.nextToken() == JsonToken.VALUE_NULL || field == null) {
        in.skipChildren();
      } else {
        values[field.getIndex()] = field.getReader().read(reader, in);
      }
    }
    for (int i = 0; i < values.length; i++) {
      if (values[i] == null && !nullable[i]) {
        values[i] = whenAbsent(components[i]);
      }
    }
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof BadInput refusal ? refusal : new IllegalStateException(e);
    }
  }

  private static Object whenAbsent(RecordComponent component) {
    Object value = WHEN_ABSENT.get(component.getType());
    if (value == null) {
      throw new BadInput("\"" + JsonConventions.fieldName(component) + "\" is missing");
    }
    return value;
  }
}
