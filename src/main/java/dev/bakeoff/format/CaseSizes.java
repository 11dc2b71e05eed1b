package dev.bakeoff.format;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.format.codec.Codecs;
import dev.bakeoff.format.tasks.CodecRequest;
import dev.bakeoff.format.tasks.FormatTasks;
import dev.bakeoff.format.tree.Layout;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import dev.bakeoff.worker.TaskReply;
import dev.bakeoff.worker.WorkerCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The first pass over a case: every round trip is checked, and the sizes are known. */
record CaseSizes(Input input, List<CodecContender> contenders) {
  CaseSizes {
    boolean eachRecord =
        contenders.stream()
            .anyMatch(contender -> contender.spec().options().get(FormatOptions.EACH_RECORD));
    if (input.records() == 0
        && (eachRecord
            || contenders.stream()
                .anyMatch(contender -> contender.spec().layout() == Layout.TABLE))) {
      throw new BadInput(
          (eachRecord ? "--each-record" : "--layout table")
              + " needs a list of records, or an object with exactly one, which "
              + input.name()
              + " is not");
    }
  }

  private Workers workers() {
    return contenders.get(0).workers();
  }

  CaseHeader header(Map<String, String> parameters, boolean interleaved) {
    List<CodecSpec> specs = contenders.stream().map(CodecContender::spec).toList();
    List<Caveat> caveats = new ArrayList<>(input.caveats());
    if (input.recordsKey() != null
        && specs.stream().anyMatch(spec -> spec.options().get(FormatOptions.EACH_RECORD))) {
      caveats.add(
          CaveatCode.RECORDS_ONLY.general(
              "The messages are the "
                  + Amounts.grouped(input.records())
                  + " records in \""
                  + input.recordsKey()
                  + "\"; anything beside that list is left out. Drop --each-record to measure the"
                  + " whole document."));
    }
    specs.stream()
        .filter(spec -> spec.options().get(FormatOptions.QUICK) || spec.onTheJvm())
        .map(CodecSpec::options)
        .filter(
            options ->
                !options.get(FormatOptions.SIZES_ONLY)
                    && FormatOptions.warmupSeconds(options) < FormatOptions.FULL_WARMUP_SECONDS)
        .findFirst()
        .ifPresent(
            options ->
                caveats.add(
                    CaveatCode.QUICK.general(
                        "Warm-up was cut to "
                            + Amounts.format(FormatOptions.warmupSeconds(options), "s")
                            + ", so the JIT may not have finished, and codecs with more code look"
                            + " slower than they are. Confirm with a run without --quick or"
                            + " --warmup-time.")));
    return new CaseHeader(
        parameters,
        specs.stream()
            .map(spec -> new ContenderHeader(spec.name(), spec.codec() + spec.suffix(), Map.of()))
            .toList(),
        interleaved,
        caveats);
  }

  /** Returns the versions of what ran. All JVM codecs share one worker here. */
  Map<String, String> verify(String caseName) {
    Map<String, String> tools = new LinkedHashMap<>();
    List<CodecContender> onTheJvm =
        contenders.stream().filter(contender -> contender.spec().onTheJvm()).toList();
    WorkerCommand sharedWorker =
        workers()
            .jvm(
                input.heap().forTiming(),
                contenders.get(0).spec().options().orNull(FormatOptions.TIMEOUT));
    List<CodecRequest> requests = onTheJvm.stream().map(CodecContender::request).toList();
    Iterator<TaskReply<FormatTasks.Verified>> shared =
        workers().client().askAll(sharedWorker, FormatTasks.VERIFY, requests).iterator();
    for (CodecContender contender : contenders) {
      CodecSpec spec = contender.spec();
      TaskReply<FormatTasks.Verified> reply =
          spec.onTheJvm() ? shared.next() : contender.ask(FormatTasks.VERIFY, List.of());
      contender.accept(reply);
      if (reply.ok() && reply.get().version() instanceof String version) {
        tools.put(spec.codec(), version);
      }
      Stream.concat(
              Codecs.named(spec.codec()).map(Codecs.BuiltIn::library).stream(),
              spec
                  .compressor()
                  .filter(unused -> spec.onTheJvm())
                  .map(choice -> choice.algorithm().library())
                  .stream())
          .forEach(
              library ->
                  Jvm.libraryVersion(library).ifPresent(version -> tools.put(library, version)));
    }
    if (!onTheJvm.isEmpty()) {
      tools.put("worker flags for " + caseName, String.join(" ", input.heap().forTiming()));
    }
    return tools;
  }

  /** The sizes, smallest first. */
  String describe() {
    int width =
        contenders.stream().mapToInt(contender -> contender.spec().name().length()).max().orElse(1);
    ToDoubleFunction<CodecContender> size =
        contender ->
            contender
                .verified()
                .values()
                .getOrDefault(CodecContender.SIZE, Double.POSITIVE_INFINITY);
    return "Sizes of "
        + input.name()
        + ":"
        + contenders.stream()
            .sorted(Comparator.comparingDouble(size))
            .map(
                contender ->
                    String.format(
                        Locale.ROOT,
                        "\n  %-" + width + "s %15s",
                        contender.spec().name(),
                        contender.verified().ok()
                            ? Amounts.number(size.applyAsDouble(contender)) + " B"
                            : Words.of(contender.verified().status())))
            .collect(joining());
  }

  /** Writes NAME.bin for each contender that holds the data, and the schemas of each layout. */
  void emit(Path folder) {
    Map<String, FormatTasks.SchemasRequest> schemas = new LinkedHashMap<>();
    boolean mixed =
        contenders.stream()
                .map(contender -> contender.spec().options().get(FormatOptions.OMIT_DEFAULTS))
                .distinct()
                .count()
            > 1;
    try {
      Files.createDirectories(folder);
      for (CodecContender contender : contenders) {
        CodecSpec spec = contender.spec();
        if (contender.verified().ok() && Files.exists(contender.encoded())) {
          Files.copy(
              contender.encoded(),
              folder.resolve(spec.name().replace('/', '_') + ".bin"),
              StandardCopyOption.REPLACE_EXISTING);
        }
        String stem =
            "schema"
                + (spec.layout() == Layout.TABLE ? "-table" : "")
                + (mixed && spec.options().get(FormatOptions.OMIT_DEFAULTS) ? "-defaults" : "");
        schemas.putIfAbsent(
            stem,
            new FormatTasks.SchemasRequest(
                contender.request(), folder.toAbsolutePath().resolve(stem).toString()));
      }
    } catch (IOException e) {
      throw BadInput.cannot("write into the --emit folder " + folder, e);
    }
    writeSchemas(List.copyOf(schemas.values()));
  }

  private void writeSchemas(List<FormatTasks.SchemasRequest> requests) {
    WorkerCommand worker =
        workers().jvm(List.of("-XX:+UseSerialGC", "-XX:MaxRAMPercentage=70"), null);
    for (TaskReply<?> reply : workers().client().askAll(worker, FormatTasks.SCHEMAS, requests)) {
      if (!reply.ok()) {
        throw new BadInput("--emit: cannot write the schemas: " + reply.outcome().reason());
      }
    }
  }
}
