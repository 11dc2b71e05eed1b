package dev.bakeoff.kind.format.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.api.Codec;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.representer.Representer;

/** YAML in block style, through SnakeYAML. */
final class YamlCodec implements Codec {
  private final Yaml yaml;
  private final StringWriter text = new StringWriter();

  YamlCodec() {
    LoaderOptions loading = new LoaderOptions();
    loading.setCodePointLimit(Integer.MAX_VALUE);
    loading.setNestingDepthLimit(Integer.MAX_VALUE);
    DumperOptions dumping = new DumperOptions();
    dumping.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
    dumping.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
    dumping.setSplitLines(false);
    yaml = new Yaml(new SafeConstructor(loading), new Representer(dumping), dumping, loading);
  }

  @Override
  public byte[] encode(@Nullable Object value) {
    text.getBuffer().setLength(0);
    yaml.dump(value, text);
    return text.toString().getBytes(UTF_8);
  }

  @Override
  public @Nullable Object decode(byte[] bytes) {
    return yaml.load(new String(bytes, UTF_8));
  }
}
