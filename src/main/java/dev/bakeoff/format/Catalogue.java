package dev.bakeoff.format;

import dev.bakeoff.format.codec.Codecs;
import dev.bakeoff.format.codec.Compressor;
import dev.bakeoff.io.FileChecks;
import dev.bakeoff.io.Json;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

  /**
   * Each codec in each layout, plain and with each compressor. An entrant with a subject is that
   * one codec, which may be written with its compressor; one without stands for all the chosen
   * codecs.
   */
  List<CodecSpec> specs(ContenderHeader header, FormatOptions options) {
    Quantities.requirePositive("--timeout", options.timeout);
    List<CodecSpec> specs = new ArrayList<>();
    for (String subject :
        header.subject().isEmpty() ? chosen(options) : List.of(header.subject())) {
      String[] parts = subject.strip().split("\\+", 2);
      List<@Nullable String> compressors =
          new ArrayList<>(Collections.singletonList(parts.length > 1 ? parts[1] : null));
      compressors.addAll(parts.length > 1 ? List.of() : options.compress);
      for (FormatOptions.Layout layout : options.layouts()) {
        for (String compress : compressors) {
          CodecSpec spec = checked(new CodecSpec("", parts[0], layout, compress, options, workers));
          boolean alone =
              !header.subject().isEmpty()
                  && options.layouts().size() == 1
                  && Objects.equals(compress, compressors.get(0));
          specs.add(
              spec.named(
                  alone
                      ? header.name()
                      : header.subject().isEmpty()
                          ? parts[0] + spec.suffix() + header.name()
                          : header.name() + spec.suffix()));
        }
      }
    }
    return specs;
  }

  private List<String> chosen(FormatOptions options) {
    List<String> own = own(options);
    List<String> codecs =
        new ArrayList<>(
            options.codecs.isEmpty()
                ? Codecs.ALL.stream()
                    .filter(Codecs.BuiltIn::byDefault)
                    .map(Codecs.BuiltIn::name)
                    .toList()
                : options.codecs);
    if (Collections.disjoint(codecs, own)) {
      codecs.addAll(own);
    }
    return codecs;
  }

  private CodecSpec checked(CodecSpec spec) {
    FormatOptions options = spec.options();
    spec.compressor();
    List<String> known =
        Stream.concat(Codecs.ALL.stream().map(Codecs.BuiltIn::name), own(options).stream())
            .toList();
    if (spec.codec().matches(CodecSpec.PYTHON + "[\\w.]+")) {
      requireProgram("--python", options.python);
    } else if (!known.contains(spec.codec())) {
      throw new BadInput(
          "there is no codec \""
              + spec.codec()
              + "\"; --list shows them."
              + Spelling.didYouMean(spec.codec(), known));
    }
    return spec;
  }

  private void requireProgram(String flag, String program) {
    Shell.require(flag, program, workers.directory(), Map.of());
  }

  private List<String> own(FormatOptions options) {
    options
        .workers
        .values()
        .forEach(command -> requireProgram("--worker", Shell.split(command).get(0)));
    List<String> own =
        new ArrayList<>(
            options.jars.isEmpty() ? List.of() : inJars.computeIfAbsent(options.jars, this::look));
    own.addAll(options.workers.keySet());
    for (String name : own) {
      if (Codecs.named(name).isPresent() || Collections.frequency(own, name) > 1) {
        throw new BadInput("two codecs are named " + name + "; rename yours");
      }
    }
    return own;
  }

  private List<String> look(List<Path> jars) {
    jars.forEach(
        jar -> FileChecks.requireReadable("the --codec-jar", workers.directory().resolve(jar)));
    Workers.Reply reply =
        workers.ask(Workers.jvm(List.of()), Json.object("task", "list", "jars", jars), null);
    if (!reply.outcome().ok()) {
      throw new BadInput(
          "--codec-jar: "
              + String.valueOf(reply.outcome().reason()).lines().findFirst().orElse(""));
    }
    List<String> names = reply.json().get("codecs").texts();
    if (names.isEmpty()) {
      throw new BadInput(
          "--codec-jar: no public class in " + jars.get(0) + " implements dev.bakeoff.api.Codec");
    }
    return names;
  }

  String describe(FormatOptions options) {
    StringBuilder text = new StringBuilder("Codecs (* by default):\n");
    BiConsumer<String, String> row =
        (name, about) -> text.append(String.format(Locale.ROOT, "  %-18s %s\n", name, about));
    Codecs.ALL.forEach(
        entry -> row.accept(entry.name() + (entry.byDefault() ? " *" : ""), entry.description()));
    row.accept("python:MODULE", "any Python module with dumps and loads");
    own(options).forEach(name -> row.accept(name + " *", "yours"));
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
