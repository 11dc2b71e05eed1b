package dev.bakeoff.kind.format.codec;

import dev.bakeoff.api.Codec;
import dev.bakeoff.mapping.Trees;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessageFormat;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.core.buffer.ArrayBufferInput;

/** MessagePack through msgpack-core's packer and unpacker. */
final class MessagePackCodec implements Codec {
  private final MessageBufferPacker out = MessagePack.newDefaultBufferPacker();
  private final MessageUnpacker in = MessagePack.newDefaultUnpacker(new byte[0]);

  @Override
  public byte[] encode(@Nullable Object value) throws IOException {
    out.clear();
    pack(value);
    return out.toByteArray();
  }

  private void pack(@Nullable Object value) throws IOException {
    if (value instanceof String text) {
      out.packString(text);
    } else if (value instanceof Long number) {
      out.packLong(number);
    } else if (value instanceof Double number) {
      out.packDouble(number);
    } else if (value instanceof Boolean flag) {
      out.packBoolean(flag);
    } else if (value instanceof BigInteger number) {
      out.packBigInteger(number);
    } else if (value instanceof Map<?, ?> members) {
      out.packMapHeader(members.size());
      for (Map.Entry<?, ?> member : members.entrySet()) {
        out.packString((String) member.getKey());
        pack(member.getValue());
      }
    } else if (value instanceof List<?> items) {
      out.packArrayHeader(items.size());
      for (Object item : items) {
        pack(item);
      }
    } else {
      out.packNil();
    }
  }

  @Override
  public @Nullable Object decode(byte[] bytes) throws IOException {
    in.reset(new ArrayBufferInput(bytes));
    return unpack();
  }

  private @Nullable Object unpack() throws IOException {
    MessageFormat format = in.getNextFormat();
    switch (format.getValueType()) {
      case STRING -> {
        return in.unpackString();
      }
      case INTEGER -> {
        return format == MessageFormat.UINT64
            ? Trees.integer(in.unpackBigInteger())
            : (Number) in.unpackLong();
      }
      case FLOAT -> {
        return in.unpackDouble();
      }
      case BOOLEAN -> {
        return in.unpackBoolean();
      }
      case MAP -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (int left = in.unpackMapHeader(); left > 0; left--) {
          members.put(in.unpackString(), unpack());
        }
        return members;
      }
      case ARRAY -> {
        int size = in.unpackArrayHeader();
        List<@Nullable Object> items = new ArrayList<>(size);
        while (items.size() < size) {
          items.add(unpack());
        }
        return items;
      }
      default -> {
        in.unpackNil();
        return null;
      }
    }
  }
}
