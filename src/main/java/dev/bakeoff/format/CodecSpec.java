package dev.bakeoff.format;

import dev.bakeoff.format.codec.Compressor;
import dev.bakeoff.format.tree.Layout;
import dev.bakeoff.plan.Options;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One contender: a codec with a layout and perhaps a compressor.
 *
 * @param codec a built-in's name, {@code python:MODULE}, or the name of a user's codec or worker
 */
record CodecSpec(
    String name,
    String codec,
    Layout layout,
    @Nullable String compress,
    Options options,
    Path directory) {
  static final String PYTHON = "python:";

  /** What tells this apart from the plain codec. */
  String suffix() {
    return (layout == Layout.TABLE ? "-table" : "") + (compress == null ? "" : "+" + compress);
  }

  CodecSpec named(String other) {
    return new CodecSpec(other, codec, layout, compress, options, directory);
  }

  boolean onTheJvm() {
    return !codec.startsWith(PYTHON) && !options.byName(FormatOptions.WORKER).containsKey(codec);
  }

  Optional<Compressor.Choice> compressor() {
    return Optional.ofNullable(compress).map(Compressor.Choice::parse);
  }
}
