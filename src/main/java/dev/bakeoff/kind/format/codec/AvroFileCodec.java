package dev.bakeoff.kind.format.codec;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.format.schema.AvroUnions;
import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.mapping.CannotHold;
import dev.bakeoff.mapping.Trees;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.generic.IndexedRecord;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.util.ClassSecurityValidator;
import org.jspecify.annotations.Nullable;

/** Avro with a schema from a file, through generic records or the classes generated from it. */
final class AvroFileCodec extends AvroBytes {
  private static final Mapping TEXT = new Mapping(value -> value, Object::toString);

  private final @Nullable GeneratedClasses classes;
  private final Map<String, Mapping> records = new HashMap<>();
  private final Mapping root;

  AvroFileCodec(Binding binding) throws IOException, ReflectiveOperationException {
    this(binding, binding.code() == null ? null : new GeneratedClasses(Path.of(binding.code())));
  }

  private AvroFileCodec(Binding binding, @Nullable GeneratedClasses classes)
      throws IOException, ReflectiveOperationException {
    super(
        new Schema.Parser().parse(new File(binding.definition())),
        classes == null ? GenericData.get() : trusting(classes.loader()));
    this.classes = classes;
    root = mapping(schema);
  }

  /** Avro makes no object of a class that it has not been told to trust. */
  private static SpecificData trusting(ClassLoader loader) {
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(), type -> loader.equals(type.getClassLoader())));
    return new SpecificData(loader);
  }

  @Override
  public @Nullable Object convert(@Nullable Object tree) {
    try {
      return tree == null ? null : root.toLibrary().apply(tree);
    } catch (DateTimeException e) {
      throw new CannotHold(
          Trees.ROOT, "a date or a time is out of its class's range: " + e.getMessage());
    }
  }

  @Override
  public @Nullable Object unpack(@Nullable Object parsed) {
    return parsed == null ? null : root.toTree().apply(parsed);
  }

  /** Generated classes hold some logical types as objects, such as a timestamp as an Instant. */
  private Mapping mapping(Schema schema) throws ReflectiveOperationException {
    Mapping raw = rawMapping(schema);
    LogicalType logical = schema.getLogicalType();
    org.apache.avro.Conversion<Object> conversion =
        logical == null ? null : model.getConversionFor(logical);
    if (conversion == null) {
      return raw;
    }
    return new Mapping(
        value ->
            Conversions.convertToLogicalType(
                raw.toLibrary().apply(value), schema, logical, conversion),
        value ->
            raw.toTree().apply(Conversions.convertToRawType(value, schema, logical, conversion)));
  }

  private Mapping rawMapping(Schema schema) throws ReflectiveOperationException {
    return switch (schema.getType()) {
      case NULL, BOOLEAN, LONG, DOUBLE -> Mapping.SAME;
      case INT -> Mapping.INT;
      case FLOAT -> Mapping.FLOAT;
      case STRING -> TEXT;
      case BYTES -> Mapping.BYTE_BUFFER;
      case ARRAY -> mapping(schema.getElementType()).list();
      case MAP -> mapping(schema.getValueType()).map(TEXT);
      case ENUM -> symbols(schema);
      case FIXED -> fixed(schema);
      case UNION -> union(schema);
      case RECORD -> record(schema);
    };
  }

  private Mapping symbols(Schema schema) {
    Map<Object, Object> symbols = new HashMap<>();
    schema
        .getEnumSymbols()
        .forEach(symbol -> symbols.put(symbol, model.createEnum(symbol, schema)));
    return Mapping.symbols(symbols);
  }

  private Mapping fixed(Schema schema) throws ReflectiveOperationException {
    Supplier<Object> create =
        classes == null
            ? () -> new GenericData.Fixed(schema)
            : classes.constructor(classOf(schema));
    return new Mapping(
        value -> {
          GenericFixed fixed = (GenericFixed) create.get();
          System.arraycopy(Trees.bytes(value), 0, fixed.bytes(), 0, schema.getFixedSize());
          return fixed;
        },
        value -> Trees.ofBytes(((GenericFixed) value).bytes()));
  }

  private Class<?> classOf(Schema schema) throws ClassNotFoundException {
    return requireNonNull(classes).load(SpecificData.getClassName(schema));
  }

  private Mapping union(Schema union) throws ReflectiveOperationException {
    List<Mapping> branches = new ArrayList<>();
    for (Schema branch : union.getTypes()) {
      branches.add(mapping(branch));
    }
    if (union.isNullable() && branches.size() == 2) {
      return branches.get(1 - union.getIndexNamed("null"));
    }
    if (AvroUnions.needsIndex(union)) {
      return new Mapping(
          value ->
              branches
                  .get(Trees.number(Trees.list(value).get(0)).intValue())
                  .toLibrary()
                  .apply(requireNonNull(Trees.list(value).get(1))),
          value -> {
            int index = model.resolveUnion(union, value);
            return List.of((long) index, branches.get(index).toTree().apply(value));
          });
    }
    List<Class<?>> kinds = union.getTypes().stream().<Class<?>>map(AvroUnions::kindOf).toList();
    return new Mapping(
        value -> {
          int index = 0;
          while (!kinds.get(index).isInstance(value)) {
            index++;
          }
          return branches.get(index).toLibrary().apply(value);
        },
        value -> branches.get(model.resolveUnion(union, value)).toTree().apply(value));
  }

  private Mapping record(Schema schema) throws ReflectiveOperationException {
    Mapping known = records.get(schema.getFullName());
    if (known != null) {
      return known;
    }
    Supplier<Object> create =
        classes == null
            ? () -> new GenericData.Record(schema)
            : classes.constructor(classOf(schema));
    if (classes != null) {
      SpecificData.getForClass(classOf(schema))
          .getConversions()
          .forEach(model::addLogicalTypeConversion);
    }
    String[] names = schema.getFields().stream().map(Schema.Field::name).toArray(String[]::new);
    Mapping[] fields = new Mapping[names.length];
    Mapping mapping =
        new Mapping(
            tree -> {
              IndexedRecord built = (IndexedRecord) create.get();
              for (int i = 0; i < names.length; i++) {
                Object value = Trees.map(tree).get(names[i]);
                built.put(i, value == null ? null : fields[i].toLibrary().apply(value));
              }
              return built;
            },
            parsed -> {
              Map<String, @Nullable Object> tree = new LinkedHashMap<>();
              for (int i = 0; i < names.length; i++) {
                Object value = ((IndexedRecord) parsed).get(i);
                tree.put(names[i], value == null ? null : fields[i].toTree().apply(value));
              }
              return tree;
            });
    // A field may hold this very record, so it is made known before its fields are.
    records.put(schema.getFullName(), mapping);
    for (int i = 0; i < fields.length; i++) {
      fields[i] = mapping(schema.getFields().get(i).schema());
    }
    return mapping;
  }
}
