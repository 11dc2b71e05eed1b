package dev.bakeoff.mapping.proto;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.WireFormat;
import dev.bakeoff.mapping.Packing;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One kind of value on protobuf's coded streams, without its tag. */
interface ProtobufValue {
  int wireType();

  int size(@Nullable Object value);

  void write(@Nullable Object value, CodedOutputStream out) throws IOException;

  @Nullable Object read(CodedInputStream in) throws IOException;

  static ProtobufValue scalar(Type type) {
    return type instanceof Type.Whole whole
        ? new Whole(requireNonNull(whole.packing()))
        : new Plain((Type.Scalar) type);
  }

  /** A single value that is no integer. */
  record Plain(Type.Scalar type) implements ProtobufValue {
    @Override
    public int wireType() {
      return switch (type) {
        case BOOL -> WireFormat.WIRETYPE_VARINT;
        case DOUBLE -> WireFormat.WIRETYPE_FIXED64;
        case FLOAT -> WireFormat.WIRETYPE_FIXED32;
        case STRING, BYTES -> WireFormat.WIRETYPE_LENGTH_DELIMITED;
      };
    }

    @Override
    public int size(@Nullable Object value) {
      return switch (type) {
        case BOOL -> 1;
        case DOUBLE -> Double.BYTES;
        case FLOAT -> Float.BYTES;
        case STRING -> CodedOutputStream.computeStringSizeNoTag(Trees.text(value));
        case BYTES ->
            CodedOutputStream.computeUInt32SizeNoTag(Trees.text(value).length())
                + Trees.text(value).length();
      };
    }

    @Override
    public void write(@Nullable Object value, CodedOutputStream out) throws IOException {
      switch (type) {
        case BOOL -> out.writeBoolNoTag(Trees.flag(value));
        case DOUBLE -> out.writeDoubleNoTag(Trees.number(value).doubleValue());
        case FLOAT -> out.writeFloatNoTag(Trees.number(value).floatValue());
        case STRING -> out.writeStringNoTag(Trees.text(value));
        case BYTES -> out.writeByteArrayNoTag(Trees.bytes(value));
      }
    }

    @Override
    public Object read(CodedInputStream in) throws IOException {
      return switch (type) {
        case BOOL -> in.readBool();
        case DOUBLE -> in.readDouble();
        case FLOAT -> (double) in.readFloat();
        case STRING -> in.readString();
        case BYTES -> Trees.ofBytes(in.readByteArray());
      };
    }
  }

  /** An integer. The 32-bit varints have the same bytes as the 64-bit ones. */
  record Whole(Packing packing) implements ProtobufValue {
    @Override
    public int wireType() {
      return switch (packing) {
        case FIXED32, SFIXED32 -> WireFormat.WIRETYPE_FIXED32;
        case FIXED64, SFIXED64 -> WireFormat.WIRETYPE_FIXED64;
        default -> WireFormat.WIRETYPE_VARINT;
      };
    }

    @Override
    public int size(@Nullable Object value) {
      return packing.size(Trees.number(value).longValue());
    }

    @Override
    public void write(@Nullable Object value, CodedOutputStream out) throws IOException {
      long number = Trees.number(value).longValue();
      switch (packing) {
        case FIXED32, SFIXED32 -> out.writeFixed32NoTag((int) number);
        case FIXED64, SFIXED64 -> out.writeFixed64NoTag(number);
        case SINT32, SINT64 -> out.writeSInt64NoTag(number);
        default -> out.writeInt64NoTag(number);
      }
    }

    @Override
    public Object read(CodedInputStream in) throws IOException {
      return packing.widen(
          switch (packing) {
            case FIXED32, SFIXED32 -> in.readFixed32();
            case FIXED64, SFIXED64 -> in.readFixed64();
            case SINT32, SINT64 -> in.readSInt64();
            default -> in.readInt64();
          });
    }
  }
}
