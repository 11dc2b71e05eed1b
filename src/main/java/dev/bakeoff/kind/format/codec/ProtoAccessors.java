package dev.bakeoff.kind.format.codec;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the methods that protoc wrote for one field, by the rules that it names them by. */
final class ProtoAccessors {
  private final FieldDescriptor field;
  private final Class<?> message;
  private final Method setter;
  private final String name;

  ProtoAccessors(Message prototype, FieldDescriptor field) throws NoSuchMethodException {
    this.field = field;
    message = prototype.getClass();
    String verb = field.isMapField() ? "putAll" : field.isRepeated() ? "addAll" : "set";
    String camel = camelCase(field.getName());
    // protoc adds a mark to a name that Java or the library uses, and the number to two that clash.
    for (String candidate : List.of(camel, camel + "_", camel + field.getNumber())) {
      for (Method method : prototype.newBuilderForType().getClass().getDeclaredMethods()) {
        if (method.getName().equals(verb + candidate + numberSuffix()) && takesOneValue(method)) {
          setter = method;
          name = candidate;
          return;
        }
      }
    }
    throw new NoSuchMethodException("the generated code has no setter for " + field.getFullName());
  }

  /** The field that describes one value: the field itself, or the value of a map's entry. */
  static FieldDescriptor valueField(FieldDescriptor field) {
    return field.isMapField() ? field.getMessageType().findFieldByNumber(2) : field;
  }

  /** Whether the accessors take the enum's constants. An open enum's take numbers too. */
  boolean takesConstants() {
    return valueField(field).getJavaType() == FieldDescriptor.JavaType.ENUM
        && valueField(field).legacyEnumFieldTreatedAsClosed();
  }

  Method setter() {
    return setter;
  }

  Method getter() throws NoSuchMethodException {
    String container = field.isMapField() ? "Map" : field.isRepeated() ? "List" : "";
    return message.getMethod("get" + name + numberSuffix() + container);
  }

  Method presence() throws NoSuchMethodException {
    return message.getMethod("has" + name);
  }

  /** The class of one value, which for a list or a map is the last of its type's arguments. */
  Class<?> valueClass() throws NoSuchMethodException {
    if (getter().getGenericReturnType() instanceof ParameterizedType container) {
      var arguments = container.getActualTypeArguments();
      return (Class<?>) arguments[arguments.length - 1];
    }
    return getter().getReturnType();
  }

  private String numberSuffix() {
    boolean isEnum = valueField(field).getJavaType() == FieldDescriptor.JavaType.ENUM;
    return isEnum && !takesConstants() ? "Value" : "";
  }

  private static boolean takesOneValue(Method method) {
    return Modifier.isPublic(method.getModifiers())
        && !method.isBridge()
        && method.getParameterCount() == 1
        && !Message.Builder.class.isAssignableFrom(method.getParameterTypes()[0]);
  }

  private static String camelCase(String name) {
    return Pattern.compile("[A-Za-z]+\\d*|\\d+")
        .matcher(name)
        .results()
        .map(word -> Character.toUpperCase(word.group().charAt(0)) + word.group().substring(1))
        .collect(joining());
  }
}
