package dev.bakeoff.kind.format;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.codec.Compressor;
import dev.bakeoff.kind.format.tasks.FormatTasks;
import dev.bakeoff.plan.Options;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.TaskReply;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiConsumer;

/** The codecs that can be named: built in, in Python, in users' jars, and users' workers. */
final class Catalogue {
  private final Workers workers;
  private final Map<List<Path>, List<String>> inJars = new HashMap<>();

  Catalogue(Workers workers) {
    this.workers = workers;
  }

  Workers workers() {
    return workers;
  }

  /** The names of the codecs in the user's jars, which it takes a worker to find. */
  List<String> inJars(Options options) {
    List<Path> jars = options.all(FormatOptions.CODEC_JAR);
    return jars.isEmpty() ? List.of() : inJars.computeIfAbsent(jars, this::look);
  }

  private List<String> look(List<Path> jars) {
    jars.forEach(
        jar -> FileChecks.requireReadable("the --codec-jar", workers.directory().resolve(jar)));
    FormatTasks.ListRequest request =
        new FormatTasks.ListRequest(jars.stream().map(Path::toString).toList());
    TaskReply<FormatTasks.Listed> reply =
        workers.client().ask(workers.jvm(List.of(), null), FormatTasks.LIST, request);
    if (!reply.ok()) {
      throw new BadInput(
          "--codec-jar: "
              + String.valueOf(reply.outcome().reason()).lines().findFirst().orElse(""));
    }
    List<String> names = reply.get().codecs();
    if (names.isEmpty()) {
      throw new BadInput(
          "--codec-jar: no public class in " + jars.get(0) + " implements dev.bakeoff.api.Codec");
    }
    return names;
  }

  String describe(Options options) {
    StringBuilder text = new StringBuilder("Codecs (* by default):\n");
    BiConsumer<String, String> row =
        (name, about) -> text.append(String.format(Locale.ROOT, "  %-32s %s\n", name, about));
    Codecs.ALL.forEach(
        entry ->
            row.accept(
                entry.name() + (CodecSpecs.isDefault(entry, options) ? " *" : ""),
                entry.description()));
    CodecSpec.GENERATED_FOR_PYTHON.forEach(name -> row.accept(name, "likewise, in Python"));
    row.accept("python:MODULE[:ENCODE:DECODE]", "any Python module; dumps and loads by default");
    row.accept("node:JSON, node:v8", "Node's own");
    row.accept("node:MODULE[:ENCODE:DECODE]", "any module in node_modules");
    CodecSpecs.own(options, inJars(options)).forEach(name -> row.accept(name + " *", "yours"));
    text.append("Compressors:\n");
    Compressor.ALL.forEach(
        entry ->
            row.accept(
                entry.name(),
                entry.highest() == 0
                    ? "no levels"
                    : "levels "
                        + entry.lowest()
                        + " to "
                        + entry.highest()
                        + ", by default "
                        + entry.usual()));
    return text.toString();
  }
}
