package dev.bakeoff.kind.format.binding;

import dev.bakeoff.kind.format.codec.Limit;
import dev.bakeoff.kind.format.input.JsonInput;
import dev.bakeoff.kind.format.schema.Binding;
import dev.bakeoff.kind.format.schema.Inference;
import dev.bakeoff.kind.format.schema.PlainNames;
import dev.bakeoff.kind.format.schema.SchemaJson;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.kind.format.tree.Messages;
import dev.bakeoff.mapping.CannotHold;
import dev.bakeoff.mapping.Misfit;
import dev.bakeoff.mapping.Trees;
import dev.bakeoff.mapping.Type;
import dev.bakeoff.mapping.Values;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Binds a schema to an input's messages. */
public final class Binder {
  private final SchemaUse use;
  private final Path folder;
  private final ByteFields bytes;

  /**
   * What binding gave.
   *
   * @param generator the name and version of what read the schema
   * @param batchSchema the file that describes a batch, if one had to be written
   */
  public record Bound(
      Binding binding, String generator, @Nullable String batchSchema, @Nullable Caveat caveat) {}

  /** {@code folder} is an empty scratch folder for the binding's files. */
  public Binder(SchemaUse use, Path folder) {
    this.use = use;
    this.folder = folder;
    bytes = new ByteFields(use);
  }

  /**
   * Throws {@link CannotHold} if a message does not fit, and {@link BadInput} for a mistake in the
   * schema, bytes whose spelling is ambiguous, or a compiler that cannot be used.
   */
  public Bound bind(Messages messages, Supplier<Type.Struct> inferred) throws IOException {
    SchemaFile schema;
    Values.Fit fit;
    if (use.own() != null) {
      schema = SchemaFile.read(use, bytes, folder);
      fit = schema::fit;
    } else {
      PlainNames plain = new PlainNames(use.language(), inferred.get());
      schema = readInferred(plain, folder);
      fit =
          message -> {
            requireUtf8(message);
            return schema.fit(plain.message(message));
          };
    }
    Path data = folder.resolve("data.json");
    JsonInput.save(fitAll(messages, fit), data);
    bytes.requireUnambiguous();
    Type.Struct type = schema.type();
    Binding binding =
        new Binding(
            data.toString(),
            schema.definition().toString(),
            type == null
                ? null
                : Files.writeString(folder.resolve("type.json"), SchemaJson.write(type)).toString(),
            schema.root(),
            use.code() == SchemaUse.Code.NONE ? null : code(schema).toString());
    Path batch = batchSchema(folder, use);
    return new Bound(
        binding,
        schema.generator(),
        Files.exists(batch) ? batch.toString() : null,
        schema.caveat().orElse(null));
  }

  /** Where a {@link SchemaFile} writes the schema of a batch. */
  static Path batchSchema(Path folder, SchemaUse use) {
    return folder.resolve("bakeoff_batch" + use.language().extension());
  }

  private SchemaFile readInferred(PlainNames plain, Path into) throws IOException {
    Path file =
        Files.writeString(
            into.resolve("bakeoff_inferred" + use.language().extension()), plain.schema());
    return SchemaFile.read(use.ofInferred(file), bytes, into);
  }

  /** Fitting would refuse it too, but under a name that the user has never seen. */
  private static void requireUtf8(@Nullable Object message) {
    Optional<Limit.Met> met = Limit.firstMet(Set.of(Limit.HALF_SURROGATE), message);
    if (met.isPresent()) {
      throw new Misfit(met.get().reason()).under(met.get().path());
    }
  }

  private static @Nullable Object fitAll(Messages messages, Values.Fit fit) {
    List<@Nullable Object> fitted = new ArrayList<>();
    try {
      messages.trees().forEach(message -> fitted.add(fit.apply(message)));
    } catch (Misfit e) {
      throw e.at(messages.pathOf(fitted.size()));
    }
    return messages.records() == null ? fitted.get(0) : fitted;
  }

  private Path code(SchemaFile schema) throws IOException {
    try {
      return CodeCache.codeFor(schema, use, folder);
    } catch (CodeCache.Unusable e) {
      requireMatchingCompiler();
      throw new CannotHold(
          Trees.ROOT,
          schema.generator()
              + " makes no usable code of this schema: "
              + e.getMessage()
              + (use.language() == SchemaLanguage.PROTO && use.code() == SchemaUse.Code.JAVA
                  ? "; try --protoc with the release that matches " + CodeCache.library(use)
                  : ""));
    }
  }

  /** If the simplest of schemas fails too, the generator is at fault and not the schema. */
  private void requireMatchingCompiler() throws IOException {
    Path probe = Files.createDirectory(folder.resolve("probe"));
    Type.Struct simplest = Inference.of(List.of(Map.of("text", List.of("a"))), Trees.ROOT, false);
    SchemaFile schema = readInferred(new PlainNames(use.language(), simplest), probe);
    try {
      CodeCache.codeFor(schema, use, probe);
    } catch (CodeCache.Unusable e) {
      throw new BadInput(
          "the code from "
              + schema.generator()
              + " does not work"
              + (use.code() == SchemaUse.Code.JAVA
                  ? " with Bakeoff's " + CodeCache.library(use)
                  : "")
              + " ("
              + e.getMessage()
              + "); "
              + use.language().howToInstall());
    }
  }
}
