package dev.bakeoff.kind.format.binding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Values;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Fits data to a Thrift struct. The result has each field that the language's generated code would
 * write, with enums as numbers.
 */
final class ThriftFit {
  private final ThriftModel model;
  private final SchemaUse use;
  private final ByteFields bytes;

  /** A default has booleans as numbers and bytes as plain text, where data does not. */
  private final boolean readsDefault;

  /** The first field that Java writes as a zero though the data lacks it. */
  private @Nullable String zeroed;

  ThriftFit(ThriftModel model, SchemaUse use, ByteFields bytes) {
    this(model, use, bytes, false);
  }

  private ThriftFit(ThriftModel model, SchemaUse use, ByteFields bytes, boolean readsDefault) {
    this.bytes = bytes;
    this.model = model;
    this.use = use;
    this.readsDefault = readsDefault;
  }

  Object struct(ThriftModel.Struct type, @Nullable Object value) {
    Map<String, @Nullable Object> given = Values.object(value, type.name());
    Map<String, Object> fitted = new LinkedHashMap<>();
    List<String> names = type.fields().stream().map(ThriftModel.Member::name).toList();
    for (String key : given.keySet()) {
      if (!names.contains(key)) {
        throw Misfit.noField(key, type.name(), names);
      }
    }
    for (ThriftModel.Member field : type.fields()) {
      Object member = given.get(field.name());
      Object held =
          member != null
              ? bytes.field(field.name(), member, each -> value(field.shape(), each))
              : whenAbsent(type, field);
      if (held != null) {
        fitted.put(field.name(), held);
      }
    }
    if (type.isUnion() && fitted.size() != 1) {
      throw new Misfit(
          "the union " + type.name() + " needs exactly one field, and has " + fitted.size());
    }
    return fitted;
  }

  /** The value that {@code --omit-defaults} leaves off the wire for this field, if any. */
  @Nullable Object omitted(ThriftModel.Struct owner, ThriftModel.Member field) {
    boolean single =
        field.shape() instanceof ThriftModel.Base || field.shape() instanceof ThriftModel.Symbols;
    return use.omitDefaults() && field.optional() && single && !owner.isUnion()
        ? preset(field)
        : null;
  }

  private @Nullable Object preset(ThriftModel.Member field) {
    return field.preset() == null
        ? null
        : new ThriftFit(model, use, bytes, true).value(field.shape(), field.preset());
  }

  private @Nullable Object whenAbsent(ThriftModel.Struct owner, ThriftModel.Member field) {
    if (owner.isUnion()) {
      return null;
    }
    Object preset = preset(field);
    if (preset == null && field.required()) {
      throw Misfit.missing(field.name(), owner.name());
    }
    Object zero = use.code() == SchemaUse.Code.PYTHON ? null : zeroInJava(field.shape());
    if (zero == null || omitted(owner, field) != null) {
      return preset;
    }
    // A Java primitive cannot be null. It is written always, unless it is optional and was not set.
    if (!field.optional() && preset == null && zeroed == null) {
      zeroed = owner.name() + "." + field.name();
    }
    return field.optional() ? null : requireNonNullElse(preset, zero);
  }

  Optional<String> zeroed() {
    return Optional.ofNullable(zeroed);
  }

  private static @Nullable Object zeroInJava(ThriftModel.Shape shape) {
    return switch (shape instanceof ThriftModel.Base base ? base.name() : "") {
      case "bool" -> false;
      case "double" -> 0.0;
      case "i8", "i16", "i32", "i64" -> 0L;
      default -> null;
    };
  }

  Object value(ThriftModel.Shape shape, @Nullable Object value) {
    if (shape instanceof ThriftModel.Named named) {
      return struct(model.struct(named.name()), value);
    }
    if (shape instanceof ThriftModel.Items items) {
      List<@Nullable Object> fitted = Values.list(value, each -> value(items.item(), each));
      if (items.isSet() && new HashSet<>(fitted).size() < fitted.size()) {
        throw new Misfit("a set cannot hold an item twice");
      }
      return fitted;
    }
    if (shape instanceof ThriftModel.Entries entries) {
      return Values.map(
          value, text -> key(entries.key(), text), each -> value(entries.value(), each));
    }
    return shape instanceof ThriftModel.Symbols symbols
        ? symbol(symbols, value)
        : base(((ThriftModel.Base) shape).name(), value);
  }

  private Object key(ThriftModel.Shape shape, @Nullable Object text) {
    boolean isText =
        shape instanceof ThriftModel.Base base && List.of("string", "binary").contains(base.name());
    return value(shape, isText ? text : Values.spelledNumber(Values.spelledFlag(text)));
  }

  private static Object symbol(ThriftModel.Symbols type, @Nullable Object value) {
    Object number = value instanceof String name ? type.numbers().get(name) : value;
    if (!(number instanceof Long known) || !type.numbers().containsValue(known)) {
      throw Misfit.notA(value, "a value of the enum " + type.name());
    }
    return known;
  }

  private Object base(String type, @Nullable Object value) {
    return switch (type) {
      case "bool" -> readsDefault ? !Long.valueOf(0).equals(value) : Values.flag(value);
      case "double" -> Values.real(value);
      case "string" -> Values.text(value);
      case "binary" ->
          readsDefault ? Trees.ofBytes(Values.text(value).getBytes(UTF_8)) : bytes.read(value);
      case "i8", "i16", "i32", "i64" ->
          Values.integer(value, Integer.parseInt(type.substring(1)), true, type);
      default -> throw new Misfit("Bakeoff cannot write Thrift's " + type);
    };
  }
}
