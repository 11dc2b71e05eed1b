package dev.bakeoff.kind.format.binding;

import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;

/** Thrift's structs as {@link Type}s, named for the classes that are generated from them. */
final class ThriftTypes {
  private final ThriftModel model;
  private final SchemaUse use;
  private final ThriftFit fit;
  private final Map<String, Type.Struct> structs = new HashMap<>();

  ThriftTypes(ThriftModel model, SchemaUse use) {
    this.model = model;
    this.use = use;
    fit = new ThriftFit(model, use, new ByteFields(use));
  }

  Type.Struct struct(ThriftModel.Struct declared) {
    Type.Struct known = structs.get(declared.name());
    if (known != null) {
      return known;
    }
    Type.Struct struct =
        new Type.Struct(
            model.className(declared.name(), use.code()), Type.Role.RECORD, new ArrayList<>());
    structs.put(declared.name(), struct);
    for (ThriftModel.Member field : declared.fields()) {
      Object usual = fit.omitted(declared, field);
      Field.Absent absent = usual == null ? Field.Absent.MISSING : Field.Absent.NEVER;
      struct
          .fields()
          .add(
              new Field(
                  field.name(), field.name(), field.id(), type(field.shape()), absent, usual));
    }
    return struct;
  }

  private Type type(ThriftModel.Shape shape) {
    if (shape instanceof ThriftModel.Named named) {
      return struct(model.struct(named.name()));
    }
    if (shape instanceof ThriftModel.Symbols symbols) {
      return new Type.Enumeration(model.className(symbols.name(), use.code()));
    }
    if (shape instanceof ThriftModel.Items items) {
      return new Type.ListOf(
          type(items.item()), items.isSet() ? Type.ListOf.Form.SET : Type.ListOf.Form.PLAIN);
    }
    if (shape instanceof ThriftModel.Entries entries) {
      return new Type.MapOf(type(entries.key()), type(entries.value()));
    }
    String name = ((ThriftModel.Base) shape).name();
    return switch (name) {
      case "bool" -> Type.Scalar.BOOL;
      case "double" -> Type.Scalar.DOUBLE;
      case "binary" -> Type.Scalar.BYTES;
      case "i8", "i16", "i32", "i64" ->
          Type.Whole.declared(Integer.parseInt(name.substring(1)), null);
      // Fitting refuses data for any other than a string.
      default -> Type.Scalar.STRING;
    };
  }
}
