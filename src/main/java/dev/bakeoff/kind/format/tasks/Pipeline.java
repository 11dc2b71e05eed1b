package dev.bakeoff.kind.format.tasks;

import dev.bakeoff.api.Codec;
import dev.bakeoff.kind.format.codec.Compressor;
import dev.bakeoff.kind.format.codec.ObjectCodec;
import dev.bakeoff.kind.format.tree.Records;
import org.jspecify.annotations.Nullable;

/** A codec with its layout and compression, as one codec. */
record Pipeline(@Nullable Records table, Codec codec, @Nullable Compressor compressor)
    implements Codec {
  @Override
  public @Nullable Object convert(@Nullable Object tree) throws Exception {
    return codec.convert(table == null ? tree : table.toTable(tree));
  }

  @Override
  public byte[] encode(@Nullable Object value) throws Exception {
    byte[] bytes = codec.encode(value);
    return compressor == null ? bytes : compressor.compress(bytes);
  }

  @Override
  public @Nullable Object decode(byte[] bytes) throws Exception {
    Object tree = codec.decode(compressor == null ? bytes : compressor.decompress(bytes));
    return table == null ? tree : table.fromTable(tree);
  }

  /** Decompresses a message and builds the library's objects. The codec must have such objects. */
  @Nullable Object parse(byte[] bytes) throws Exception {
    return ((ObjectCodec) codec).parse(compressor == null ? bytes : compressor.decompress(bytes));
  }
}
