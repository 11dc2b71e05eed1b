package dev.bakeoff.kind.format.codec;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONReader;
import com.alibaba.fastjson2.JSONWriter;
import dev.bakeoff.api.Codec;
import org.jspecify.annotations.Nullable;

/** JSON through fastjson2, set to keep nulls, to make doubles, and to treat "$ref" as data. */
final class FastjsonCodec implements Codec {
  @Override
  public byte[] encode(@Nullable Object value) {
    return JSON.toJSONBytes(
        value, JSONWriter.Feature.WriteMapNullValue, JSONWriter.Feature.LargeObject);
  }

  @Override
  public @Nullable Object decode(byte[] bytes) {
    return JSON.parse(
        bytes, JSONReader.Feature.UseDoubleForDecimals, JSONReader.Feature.DisableReferenceDetect);
  }
}
