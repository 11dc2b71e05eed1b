package dev.bakeoff.mapping;

import com.google.protobuf.CodedOutputStream;
import java.math.BigInteger;

/** Protocol Buffers' integer types, in the order preferred when they take as many bytes. */
public enum Packing {
  UINT32(32, false),
  UINT64(64, false),
  SINT32(32, true),
  SINT64(64, true),
  INT32(32, true),
  INT64(64, true),
  FIXED32(32, false),
  SFIXED32(32, true),
  FIXED64(64, false),
  SFIXED64(64, true);

  private final int bits;
  private final boolean signed;

  Packing(int bits, boolean signed) {
    this.bits = bits;
    this.signed = signed;
  }

  public boolean holds(int signedBits, boolean anyNegative) {
    return signed ? signedBits <= bits : !anyNegative && signedBits <= bits + 1;
  }

  public int size(long value) {
    return switch (this) {
      case UINT32, UINT64, INT32, INT64 -> CodedOutputStream.computeUInt64SizeNoTag(value);
      case SINT32, SINT64 -> CodedOutputStream.computeSInt64SizeNoTag(value);
      case FIXED32, SFIXED32 -> 4;
      case FIXED64, SFIXED64 -> 8;
    };
  }

  public boolean isNarrow() {
    return bits == 32;
  }

  /**
   * The number that a decoded value stands for. Java has no unsigned types, so a large unsigned
   * value arrives as a negative one.
   */
  public Number widen(long raw) {
    if (signed || raw >= 0) {
      return raw;
    }
    return isNarrow() ? (Number) (raw & 0xFFFFFFFFL) : new BigInteger(Long.toUnsignedString(raw));
  }
}
