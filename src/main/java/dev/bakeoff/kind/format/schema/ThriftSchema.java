package dev.bakeoff.kind.format.schema;

import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.mapping.Type.Struct;
import dev.bakeoff.text.Words;
import java.util.Set;
import java.util.StringJoiner;

/** The schema as a {@code .thrift} file. */
public final class ThriftSchema {
  /** Thrift's keywords, those of its target languages that it refuses, and generated methods. */
  private static final Set<String> RESERVED =
      Set.of(
          ("BEGIN END False None True abstract alias and args as assert async await begin binary"
               + " bool break byte case catch class clone const continue cpp_include cpp_type"
               + " declare def default del delete do double dynamic elif else elseif elsif end"
               + " enddeclare endfor endforeach endif endswitch endwhile ensure enum except"
               + " exception exec extends false finally float for foreach from function global goto"
               + " i16 i32 i64 i8 if implements import in include inline instanceof interface is"
               + " lambda list map module namespace native new next nil nonlocal not oneway"
               + " optional or package pass print private protected public raise read redo register"
               + " required rescue retry return self senum service set sizeof slist static string"
               + " struct super switch synchronized then this thrift_spec throw throws transient"
               + " true try typedef undef union unless unsigned until use uuid validate var virtual"
               + " void volatile when while with write xor xsd_all xsd_attrs xsd_nillable"
               + " xsd_optional yield")
              .split(" "));

  private ThriftSchema() {}

  /** The width of Thrift's smallest integer that holds the values. */
  public static int bits(Type.Whole whole) {
    if (whole.bits() > Long.SIZE) {
      throw whole.tooWide("Thrift");
    }
    return whole.bits() <= 8 ? 8 : whole.bits() <= 16 ? 16 : whole.bits() <= 32 ? 32 : 64;
  }

  public static String text(Struct root) {
    StringJoiner structs = new StringJoiner("\n");
    for (Struct struct : root.structs()) {
      StringBuilder text = new StringBuilder(struct.comment());
      text.append("struct ").append(struct.name()).append(" {\n");
      for (Field field : struct.fields()) {
        String name = field.name() + (RESERVED.contains(field.name()) ? "_" : "");
        String remark = field.remark(struct, name);
        text.append("  ")
            .append(field.number())
            .append(
                field.absent() == Field.Absent.NEVER && field.usual() == null
                    ? ": required "
                    : ": optional ")
            .append(typeName(field.type()))
            .append(' ')
            .append(name)
            .append(field.usual() == null ? "" : " = " + field.usualLiteral())
            .append(remark.isEmpty() ? "" : " // " + remark)
            .append('\n');
      }
      structs.add(text.append("}\n"));
    }
    return structs.toString();
  }

  private static String typeName(Type type) {
    if (type instanceof Type.ListOf list) {
      return "list<" + typeName(list.item()) + ">";
    }
    if (type instanceof Type.MapOf map) {
      return "map<string, " + typeName(map.value()) + ">";
    }
    if (type instanceof Type.Whole whole) {
      return "i" + bits(whole);
    }
    return type instanceof Struct struct ? struct.name() : Words.of((Type.Scalar) type);
  }
}
