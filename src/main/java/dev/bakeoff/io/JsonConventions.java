package dev.bakeoff.io;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.jr.ob.JacksonJrExtension;
import com.fasterxml.jackson.jr.ob.api.ExtensionContext;
import com.fasterxml.jackson.jr.ob.api.ReaderWriterModifier;
import com.fasterxml.jackson.jr.ob.api.ValueReader;
import com.fasterxml.jackson.jr.ob.api.ValueWriter;
import com.fasterxml.jackson.jr.ob.impl.BeanConstructors;
import com.fasterxml.jackson.jr.ob.impl.BeanReader;
import com.fasterxml.jackson.jr.ob.impl.JSONReader;
import com.fasterxml.jackson.jr.ob.impl.JSONWriter;
import com.fasterxml.jackson.jr.ob.impl.POJODefinition;
import com.fasterxml.jackson.jr.ob.impl.POJODefinition.Prop;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** Tells jackson-jr how Bakeoff's JSON spells field names, enums and numbers. */
final class JsonConventions extends ReaderWriterModifier {
  private JsonConventions() {}

  static JacksonJrExtension extension() {
    return new JacksonJrExtension() {
      @Override
      protected void register(ExtensionContext context) {
        context.appendModifier(new JsonConventions());
      }
    };
  }

  static String fieldName(RecordComponent component) {
    if (component.getDeclaringRecord().getNestHost().isAnnotationPresent(CamelCase.class)) {
      return component.getName();
    }
    StringBuilder name = new StringBuilder();
    for (char letter : component.getName().toCharArray()) {
      name.append(Character.isUpperCase(letter) ? "_" : "").append(Character.toLowerCase(letter));
    }
    return component.getName().equals("caseIndex") ? "case" : name.toString();
  }

  @Override
  public POJODefinition pojoDefinitionForSerialization(JSONWriter writer, Class<?> type) {
    return componentsOf(type);
  }

  @Override
  public POJODefinition pojoDefinitionForDeserialization(JSONReader reader, Class<?> type) {
    return componentsOf(type);
  }

  /** Left to itself, jackson-jr would also write methods such as {@code isEmpty()} as fields. */
  private static POJODefinition componentsOf(Class<?> type) {
    RecordComponent[] components =
        type.isRecord() ? type.getRecordComponents() : new RecordComponent[0];
    Prop[] fields = new Prop[components.length];
    for (int i = 0; i < fields.length; i++) {
      RecordComponent each = components[i];
      fields[i] =
          new Prop(fieldName(each), each.getName(), null, null, each.getAccessor(), null, null);
    }
    return new POJODefinition(type, fields, new BeanConstructors(type));
  }

  @Override
  public ValueReader modifyValueReader(JSONReader reader, Class<?> type, ValueReader standard) {
    if (type == Object.class) {
      return standard;
    }
    return new StrictReader(
        type, type.isRecord() ? new RecordReader(type, (BeanReader) standard) : standard);
  }

  /** A value that is no record, such as an Instant, is written as its text. */
  @Override
  public ValueWriter modifyValueWriter(JSONWriter writer, Class<?> type, ValueWriter standard) {
    return type.isRecord() ? new RecordWriter(type) : new Respelling(type);
  }

  @Override
  public @Nullable ValueWriter overrideStandardValueWriter(
      JSONWriter writer, Class<?> type, int standardType) {
    boolean respelled = type == double.class || type == Double.class;
    return respelled || Enum.class.isAssignableFrom(type) ? new Respelling(type) : null;
  }

  private record Respelling(Class<?> valueType) implements ValueWriter {
    @Override
    public void writeValue(JSONWriter writer, JsonGenerator out, Object value) throws IOException {
      if (!(value instanceof Double number)) {
        out.writeString(value instanceof Enum<?> constant ? Words.of(constant) : value.toString());
      } else if (!Double.isFinite(number)) {
        out.writeNull();
      } else if (number == Math.rint(number) && Math.abs(number) < 1e15) {
        out.writeNumber(number.longValue());
      } else {
        out.writeNumber(number);
      }
    }
  }
}
