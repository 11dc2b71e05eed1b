package dev.bakeoff.mapping.proto;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.bakeoff.api.Codec;
import dev.bakeoff.mapping.Field;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Protocol Buffers as generated code does it: work out the sizes, then fill one exact array. */
public final class ProtobufCodec implements Codec {

  private final IdentityHashMap<Type.Struct, Message> messages = new IdentityHashMap<>();
  private final Message root;

  /** The length of each nested message, in the order in which they are written. */
  private int[] lengths = new int[64];

  private int next;

  /**
   * The field values that the sizing pass looked up, kept for the writing pass. Generated code
   * reads a field twice for free, so looking it up in a map twice would be unfair to protobuf.
   */
  private @Nullable Object[] looked = new Object[64];

  private int nextLooked;

  /** The schema must be one that Protocol Buffers can express. */
  public ProtobufCodec(Type.Struct schema) {
    root = new Message(schema);
  }

  @Override
  public byte[] encode(@Nullable Object value) throws IOException {
    next = nextLooked = 0;
    byte[] bytes = new byte[root.sizeOfFields(value)];
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    next = nextLooked = 0;
    root.writeFields(out);
    out.checkNoSpaceLeft();
    return bytes;
  }

  @Override
  public @Nullable Object decode(byte[] bytes) throws IOException {
    return root.readFields(CodedInputStream.newInstance(bytes));
  }

  /** For the library's own parsers, which by default refuse data that is over 100 levels deep. */
  public static CodedInputStream input(byte[] bytes) {
    CodedInputStream in = CodedInputStream.newInstance(bytes);
    in.setRecursionLimit(Integer.MAX_VALUE);
    return in;
  }

  private int reserveLength() {
    if (next == lengths.length) {
      lengths = Arrays.copyOf(lengths, 2 * next);
    }
    return next++;
  }

  /** Saves a length for the writing pass, and returns the size of its prefix plus its content. */
  private int delimited(int slot, int length) {
    lengths[slot] = length;
    return CodedOutputStream.computeUInt32SizeNoTag(length) + length;
  }

  private ProtobufValue valueOf(Type type) {
    if (!(type instanceof Type.Struct struct)) {
      return ProtobufValue.scalar(type);
    }
    Message known = messages.get(struct);
    return known != null ? known : new Message(struct);
  }

  /** A message, nested or at the root. */
  private final class Message implements ProtobufValue {
    private final Type.Struct struct;
    private final Member[] members;

    Message(Type.Struct struct) {
      this.struct = struct;
      members = new Member[struct.fields().size()];
      // A field may hold this very message, so it is made known before its fields are.
      messages.put(struct, this);
      Arrays.setAll(members, index -> new Member(struct.fields().get(index)));
    }

    @Override
    public int wireType() {
      return WireFormat.WIRETYPE_LENGTH_DELIMITED;
    }

    @Override
    public int size(@Nullable Object value) {
      int slot = reserveLength();
      return delimited(slot, sizeOfFields(value));
    }

    int sizeOfFields(@Nullable Object value) {
      int size = 0;
      for (Member member : members) {
        Object held = struct.get(member.field, value);
        if (nextLooked == looked.length) {
          looked = Arrays.copyOf(looked, 2 * nextLooked);
        }
        boolean skipped = held == null || held.equals(member.omitted);
        looked[nextLooked++] = skipped ? null : held;
        size += held == null || skipped ? 0 : member.size(held);
      }
      return size;
    }

    @Override
    public void write(@Nullable Object value, CodedOutputStream out) throws IOException {
      out.writeUInt32NoTag(lengths[next++]);
      writeFields(out);
    }

    void writeFields(CodedOutputStream out) throws IOException {
      for (Member member : members) {
        Object held = looked[nextLooked++];
        if (held != null) {
          member.write(held, out);
        }
      }
    }

    @Override
    public @Nullable Object read(CodedInputStream in) throws IOException {
      int outer = in.pushLimit(in.readRawVarint32());
      Object value = readFields(in);
      in.popLimit(outer);
      return value;
    }

    @Nullable Object readFields(CodedInputStream in) throws IOException {
      @Nullable Object[] read = new Object[members.length];
      for (int tag = in.readTag(); tag != 0; tag = in.readTag()) {
        int index = struct.indexOf(WireFormat.getTagFieldNumber(tag));
        read[index] = members[index].read(read[index], in);
      }
      return struct.assemble(read);
    }
  }

  private enum Form {
    SINGLE,
    REPEATED,
    PACKED,
    MAP
  }

  /** A field with its tag. */
  private final class Member {
    final Field field;
    final @Nullable Object omitted;
    private final Form form;
    private final ProtobufValue value;

    /** Only a map uses it. */
    private final ProtobufValue key;

    private final int tag;
    private final int tagSize;

    Member(Field field) {
      this.field = field;
      omitted = field.type() instanceof Type.Struct ? null : field.whenAbsent();
      if (field.type() instanceof Type.ListOf list) {
        form = list.isPacked() ? Form.PACKED : Form.REPEATED;
        value = valueOf(list.item());
      } else {
        form = field.type() instanceof Type.MapOf ? Form.MAP : Form.SINGLE;
        value = valueOf(field.type() instanceof Type.MapOf map ? map.value() : field.type());
      }
      key = valueOf(field.type() instanceof Type.MapOf map ? map.key() : Type.Scalar.STRING);
      tag =
          field.number() << 3
              | (form == Form.SINGLE || form == Form.REPEATED
                  ? value.wireType()
                  : WireFormat.WIRETYPE_LENGTH_DELIMITED);
      tagSize = CodedOutputStream.computeUInt32SizeNoTag(tag);
    }

    private Object keyOf(Map.Entry<String, @Nullable Object> entry) {
      return ((Type.MapOf) field.type()).keyValue(entry.getKey());
    }

    int size(Object held) {
      int size = 0;
      switch (form) {
        case SINGLE -> size = tagSize + value.size(held);
        case REPEATED -> {
          for (Object item : Trees.list(held)) {
            size += tagSize + value.size(item);
          }
        }
        case PACKED -> {
          for (Object item : Trees.list(held)) {
            size += value.size(item);
          }
          size = tagSize + delimited(reserveLength(), size);
        }
        case MAP -> {
          for (Map.Entry<String, @Nullable Object> entry : Trees.map(held).entrySet()) {
            int slot = reserveLength();
            size +=
                tagSize
                    + delimited(slot, 2 + key.size(keyOf(entry)) + value.size(entry.getValue()));
          }
        }
      }
      return size;
    }

    void write(Object held, CodedOutputStream out) throws IOException {
      switch (form) {
        case SINGLE -> {
          out.writeUInt32NoTag(tag);
          value.write(held, out);
        }
        case REPEATED -> {
          for (Object item : Trees.list(held)) {
            out.writeUInt32NoTag(tag);
            value.write(item, out);
          }
        }
        case PACKED -> {
          out.writeUInt32NoTag(tag);
          out.writeUInt32NoTag(lengths[next++]);
          for (Object item : Trees.list(held)) {
            value.write(item, out);
          }
        }
        case MAP -> {
          for (Map.Entry<String, @Nullable Object> entry : Trees.map(held).entrySet()) {
            out.writeUInt32NoTag(tag);
            out.writeUInt32NoTag(lengths[next++]);
            out.writeTag(1, key.wireType());
            key.write(keyOf(entry), out);
            out.writeTag(2, value.wireType());
            value.write(entry.getValue(), out);
          }
        }
      }
    }

    /** Reads one occurrence, adding to what earlier ones gave. */
    Object read(@Nullable Object earlier, CodedInputStream in) throws IOException {
      if (form == Form.SINGLE) {
        return Type.Null.wrap(value.read(in));
      }
      Object all =
          earlier != null ? earlier : form == Form.MAP ? new LinkedHashMap<>() : new ArrayList<>();
      if (form == Form.REPEATED) {
        Trees.list(all).add(value.read(in));
        return all;
      }
      int outer = in.pushLimit(in.readRawVarint32());
      if (form == Form.MAP) {
        in.readTag();
        String name = String.valueOf(key.read(in));
        in.readTag();
        Trees.map(all).put(name, value.read(in));
      }
      while (in.getBytesUntilLimit() > 0) {
        Trees.list(all).add(value.read(in));
      }
      in.popLimit(outer);
      return all;
    }
  }
}
