package dev.bakeoff.kind.format;

import dev.bakeoff.kind.format.binding.SchemaChoice;
import dev.bakeoff.kind.format.binding.SchemaUse;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.codec.Compressor;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.kind.format.tree.Layout;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One contender: a codec with a layout and perhaps a compressor.
 *
 * @param given what the user wrote, which may stand for several of these
 * @param codec a built-in's name, {@code python:MODULE}, {@code node:MODULE}, the name of a user's
 *     codec or worker, or {@link #NO_CODEC}
 */
record CodecSpec(
    String name, String codec, Layout layout, @Nullable String compress, ContenderSpec given) {

  /** The codec of a compressor that is measured alone. */
  static final String NO_CODEC = "";

  static final String PYTHON = "python:";
  static final String NODE = "node:";

  /** Those of the built-in codecs that Python has too. */
  static final List<String> GENERATED_FOR_PYTHON =
      List.of(
          PYTHON + "protobuf-generated",
          PYTHON + "thrift-generated",
          PYTHON + "thrift-binary-generated");

  /** What a codec runs in. */
  enum Platform {
    JVM,
    PYTHON,
    NODE,
    OWN_WORKER
  }

  /** What tells this apart from the plain codec. */
  String suffix() {
    String plus = codec.equals(NO_CODEC) ? "" : "+";
    return (layout == Layout.TABLE ? "-table" : "") + (compress == null ? "" : plus + compress);
  }

  CodecSpec named(String other) {
    return new CodecSpec(other, codec, layout, compress, given);
  }

  Options options() {
    return given.options();
  }

  Path directory() {
    return given.directory();
  }

  Platform platform() {
    if (options().byName(FormatOptions.WORKER).containsKey(codec)) {
      return Platform.OWN_WORKER;
    }
    return codec.startsWith(PYTHON)
        ? Platform.PYTHON
        : codec.startsWith(NODE) ? Platform.NODE : Platform.JVM;
  }

  boolean onTheJvm() {
    return platform() == Platform.JVM;
  }

  /** The codec as its worker knows it. */
  String nameInWorker() {
    return codec.replaceFirst("^(" + PYTHON + "|" + NODE + ")", "");
  }

  Optional<Compressor.Choice> compressor() {
    return Optional.ofNullable(compress).map(Compressor.Choice::parse);
  }

  /** The language of its schema, if it needs one. */
  Optional<SchemaLanguage> language() {
    return onTheJvm() || GENERATED_FOR_PYTHON.contains(codec)
        ? Codecs.named(nameInWorker()).map(Codecs.BuiltIn::language)
        : Optional.empty();
  }

  /** The user's schema for this codec, if there is one. */
  Optional<SchemaChoice> ownSchema() {
    return language().flatMap(language -> FormatOptions.schema(options(), language));
  }

  /** Empty unless it goes by a schema file: the user's, or one that code is generated from. */
  Optional<SchemaUse> schemaUse() {
    boolean generated = codec.endsWith(Codecs.GENERATED);
    SchemaUse.Code code =
        !generated ? SchemaUse.Code.NONE : onTheJvm() ? SchemaUse.Code.JAVA : SchemaUse.Code.PYTHON;
    return language()
        .filter(unused -> generated || ownSchema().isPresent())
        .map(
            language ->
                new SchemaUse(
                    language,
                    ownSchema().orElse(null),
                    options()
                        .all(
                            language == SchemaLanguage.AVRO
                                ? FormatOptions.AVRO_PATH
                                : FormatOptions.PROTO_PATH)
                        .stream()
                        .map(Path::toString)
                        .toList(),
                    compiler(language),
                    code,
                    options().has(FormatOptions.BATCH),
                    options().get(FormatOptions.OMIT_DEFAULTS),
                    options().all(FormatOptions.BYTES)));
  }

  private String compiler(SchemaLanguage language) {
    return switch (language) {
      case PROTO -> options().get(FormatOptions.PROTOC);
      case THRIFT -> options().get(FormatOptions.THRIFT_COMPILER);
      case AVRO -> "";
    };
  }
}
