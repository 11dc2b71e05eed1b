package dev.bakeoff.kind.format;

import dev.bakeoff.kind.format.binding.Binder;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.kind.format.tasks.FormatTasks;
import dev.bakeoff.kind.format.tree.Layout;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.TaskReply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Writes what {@code --emit} asks for: each contender's bytes, and the schemas to read them with.
 * They go into a scratch folder, from which {@link EmitFolder} takes them.
 */
final class Emission {
  private final List<CodecContender> contenders;
  private final Path folder;

  /** The files are named for the contenders, as the journal has them. */
  private final List<String> names;

  Emission(List<CodecContender> contenders, Path folder, List<String> names) {
    this.names = names;
    this.contenders = contenders;
    this.folder = folder.toAbsolutePath();
  }

  void write(Consumer<String> notices) {
    Map<String, FormatTasks.SchemasRequest> inferred = new LinkedHashMap<>();
    try {
      Files.createDirectories(folder);
      for (CodecContender contender : contenders) {
        CodecSpec spec = contender.spec();
        String name = names.get(contenders.indexOf(contender)).replace('/', '_');
        Binder.Bound bound = contender.given().bound();
        if (contender.verified().ok() && Files.exists(contender.encoded())) {
          copy(contender.encoded(), name + ".bin");
        } else if (contender.verified().ok()) {
          notices.accept(
              "--emit writes no " + name + ".bin, because its worker does not know \"save\".");
        }
        if (bound != null && bound.batchSchema() != null) {
          boolean sameForAll =
              contenders.stream()
                  .map(CodecContender::spec)
                  .filter(other -> other.language().equals(spec.language()))
                  .allMatch(other -> other.ownSchema().equals(spec.ownSchema()));
          copy(
              Path.of(bound.batchSchema()),
              "batch" + (sameForAll ? "" : "-" + name) + spec.language().orElseThrow().extension());
        }
        List<SchemaLanguage> languages =
            Stream.of(SchemaLanguage.values())
                .filter(language -> FormatOptions.schema(spec.options(), language).isEmpty())
                .toList();
        if (!FormatOptions.isRaw(spec.options()) && spec.ownSchema().isEmpty()) {
          inferred.putIfAbsent(
              stem(spec),
              new FormatTasks.SchemasRequest(
                  contender.request(contender.given().unbound()),
                  folder.resolve(stem(spec)).toString(),
                  languages));
        }
      }
    } catch (IOException e) {
      throw BadInput.cannot("write the files of --emit into " + folder, e);
    }
    Workers workers = contenders.get(0).workers();
    for (TaskReply<?> reply :
        workers
            .client()
            .askAll(workers.forPreparing(), FormatTasks.SCHEMAS, List.copyOf(inferred.values()))) {
      if (!reply.ok()) {
        throw new BadInput("--emit: cannot write the schemas: " + reply.outcome().reason());
      }
    }
  }

  private void copy(Path file, String name) throws IOException {
    Files.copy(file, folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
  }

  /** The name of a contender's inferred schemas, with whatever sets them apart from its rivals'. */
  private String stem(CodecSpec spec) {
    return "schema"
        + (spec.layout() == Layout.TABLE ? "-table" : "")
        + ifUnlike(spec, options -> options.get(FormatOptions.OMIT_DEFAULTS) ? "-defaults" : "")
        + ifUnlike(
            spec,
            options ->
                options.has(FormatOptions.BATCH)
                    ? "-batch"
                    : options.get(FormatOptions.EACH_RECORD) ? "-record" : "");
  }

  private String ifUnlike(CodecSpec spec, Function<Options, String> mark) {
    String own = mark.apply(spec.options());
    return contenders.stream().allMatch(each -> mark.apply(each.spec().options()).equals(own))
        ? ""
        : own;
  }
}
