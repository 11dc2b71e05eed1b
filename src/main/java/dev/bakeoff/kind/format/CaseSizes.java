package dev.bakeoff.kind.format;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.kind.format.binding.Binder;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.plan.Option;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.Names;
import dev.bakeoff.text.Words;
import dev.bakeoff.worker.TaskReply;
import dev.bakeoff.worker.WorkerCommand;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The first pass over a case: every round trip is checked, and the sizes are known. */
record CaseSizes(Input input, List<CodecContender> contenders) {

  private Workers workers() {
    return contenders.get(0).workers();
  }

  CaseHeader header(Map<String, String> parameters, boolean interleaved) {
    List<CodecSpec> specs = contenders.stream().map(CodecContender::spec).toList();
    List<Caveat> caveats = new ArrayList<>(input.caveats());
    contenders.stream()
        .map(contender -> contender.given().bound())
        .filter(Objects::nonNull)
        .map(Binder.Bound::caveat)
        .filter(Objects::nonNull)
        .forEach(caveats::add);
    Optional<Option<?>> splitting =
        specs.stream()
            .flatMap(spec -> FormatOptions.splitting(spec.options()).stream())
            .findFirst();
    if (input.recordsKey() != null && splitting.isPresent()) {
      caveats.add(
          CaveatCode.RECORDS_ONLY.general(
              "The messages hold the "
                  + Amounts.grouped(input.records())
                  + " records in \""
                  + input.recordsKey()
                  + "\"; anything beside that list is left out. Drop "
                  + splitting.get()
                  + " to measure the whole document."));
    }
    specs.stream()
        .filter(
            spec ->
                spec.options().get(FormatOptions.QUICK)
                    || spec.onTheJvm()
                    || spec.platform() == CodecSpec.Platform.NODE)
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
            .map(
                spec ->
                    new ContenderHeader(
                        spec.name(),
                        spec.codec()
                            + spec.suffix()
                            + spec.ownSchema().map(schema -> " with " + schema).orElse(""),
                        spec.given().parameters(),
                        spec.given().header().settings()))
            .toList(),
        interleaved,
        caveats);
  }

  /** Returns the versions of what ran. All JVM codecs share one worker here. */
  Map<String, String> verify(String caseName) {
    Map<String, String> tools = new LinkedHashMap<>();
    List<CodecContender> asked =
        contenders.stream().filter(contender -> contender.given().refusal() == null).toList();
    List<CodecContender> onTheJvm =
        asked.stream().filter(contender -> contender.spec().onTheJvm()).toList();
    WorkerCommand sharedWorker =
        workers()
            .jvm(
                contenders.stream()
                        .allMatch(each -> each.spec().options().get(FormatOptions.SIZES_ONLY))
                    ? input.heap().forSizes()
                    : input.heap().forTiming(),
                contenders.get(0).spec().options().orNull(FormatOptions.TIMEOUT));
    List<CodecCheck> checks = onTheJvm.stream().map(CodecContender::check).toList();
    Iterator<TaskReply<CodecCheck.Findings>> shared =
        workers().client().runAll(sharedWorker, checks, CodecCheck::run).iterator();
    for (CodecContender contender : asked) {
      CodecSpec spec = contender.spec();
      TaskReply<CodecCheck.Findings> reply =
          spec.onTheJvm() ? shared.next() : contender.checkAlone();
      contender.accept(reply);
      if (reply.ok()) {
        reply.get().version().ifPresent(version -> tools.put(spec.codec(), version));
      }
      Binder.Bound bound = contender.given().bound();
      if (bound != null) {
        String[] generator = bound.generator().split(" ", 2);
        tools.put(generator[0], generator[generator.length - 1]);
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

  /** The contenders' names as the journal will have them. */
  List<String> publishedNames(Masker masker) {
    return Names.distinct(
        masker::mask, contenders.stream().map(each -> each.spec().name()).toList());
  }

  /** The sizes, smallest first. */
  String describe(Masker masker) {
    List<String> names = publishedNames(masker);
    int width = names.stream().mapToInt(String::length).max().orElse(1);
    ToDoubleFunction<CodecContender> size =
        contender ->
            contender.verified().values().getOrDefault(CodecMetrics.SIZE, Double.POSITIVE_INFINITY);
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
                        names.get(contenders.indexOf(contender)),
                        contender.verified().ok()
                            ? Amounts.number(size.applyAsDouble(contender)) + " B"
                            : Words.of(contender.verified().status())))
            .collect(joining());
  }
}
