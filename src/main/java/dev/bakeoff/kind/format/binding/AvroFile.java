package dev.bakeoff.kind.format.binding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.avro.SchemaFormatter;
import org.apache.avro.compiler.specific.SpecificCompiler;
import org.jspecify.annotations.Nullable;

/** An {@code .avsc} file, read by Avro's parser. */
final class AvroFile implements SchemaFile {
  private final SchemaUse use;
  private final Path definition;
  private final Schema root;
  private final AvroFit fit;

  AvroFile(SchemaUse use, ByteFields bytes, Path folder) throws IOException {
    this.use = use;
    fit = new AvroFit(bytes);
    Schema chosen =
        choose(new AvroParser(Path.of(use.choice().file()), use.importFolders()).parse());
    root = use.batched() ? Schema.createArray(chosen) : chosen;
    definition = use.batched() ? Binder.batchSchema(folder, use) : folder.resolve("parsed.avsc");
    Files.writeString(definition, SchemaFormatter.format("json/pretty", root) + "\n");
  }

  /**
   * A file of several types is a union, which a name picks from. Without one it is the record that
   * holds all the rest or, if none does, a choice of them.
   */
  private Schema choose(Schema whole) {
    if (use.choice().root() == null) {
      return whole.isUnion() ? holderOfAll(whole.getTypes()).orElse(whole) : whole;
    }
    Map<String, Schema> records = new LinkedHashMap<>();
    collectRecords(whole, records);
    return requireNonNull(
        records.get(use.choice().rootAmong(records.keySet(), List.of(), use.language())));
  }

  /** A type is declared before it is used, so only the last can hold the others. */
  private static Optional<Schema> holderOfAll(List<Schema> types) {
    if (types.isEmpty() || types.get(types.size() - 1).getType() != Schema.Type.RECORD) {
      return Optional.empty();
    }
    Schema last = types.get(types.size() - 1);
    Map<String, Schema> held = new HashMap<>();
    collectRecords(last, held);
    Predicate<Schema> isPart =
        type ->
            held.containsKey(type.getFullName())
                || type.getType() == Schema.Type.ENUM
                || type.getType() == Schema.Type.FIXED;
    return Optional.of(last).filter(unused -> types.stream().allMatch(isPart));
  }

  private static void collectRecords(Schema schema, Map<String, Schema> records) {
    switch (schema.getType()) {
      case RECORD -> {
        if (records.putIfAbsent(schema.getFullName(), schema) == null) {
          schema.getFields().forEach(field -> collectRecords(field.schema(), records));
        }
      }
      case UNION -> schema.getTypes().forEach(branch -> collectRecords(branch, records));
      case ARRAY -> collectRecords(schema.getElementType(), records);
      case MAP -> collectRecords(schema.getValueType(), records);
      default -> {}
    }
  }

  @Override
  public Path definition() {
    return definition;
  }

  @Override
  public String root() {
    return root.getFullName();
  }

  @Override
  public Type.@Nullable Struct type() {
    return null;
  }

  /** A list fits a record whose only field is an array. */
  @Override
  public @Nullable Object fit(@Nullable Object message) {
    if (!(message instanceof List) || root.getType() != Schema.Type.RECORD) {
      return fit.value(root, message);
    }
    List<Schema.Field> fields = root.getFields();
    if (fields.size() != 1 || fields.get(0).schema().getType() != Schema.Type.ARRAY) {
      throw Misfit.listOf(root.getName());
    }
    return Collections.singletonMap(
        fields.get(0).name(), fit.value(fields.get(0).schema(), message));
  }

  @Override
  public String generator() {
    return CodeCache.library(use);
  }

  @Override
  public List<Path> generate(Path folder) throws IOException {
    try {
      SpecificCompiler compiler = new SpecificCompiler(root);
      compiler.setOutputCharacterEncoding(UTF_8.name());
      // Without this, the classes name a conversion for decimals that their fields do not use.
      compiler.setEnableDecimalLogicalType(true);
      compiler.compileToDestination(null, folder.toFile());
    } catch (RuntimeException e) {
      throw new CodeCache.Unusable(String.valueOf(e.getMessage()));
    }
    return CodeCache.javaFilesIn(folder);
  }
}
