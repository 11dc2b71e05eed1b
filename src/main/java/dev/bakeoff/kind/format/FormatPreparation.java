package dev.bakeoff.kind.format;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Slicing;
import dev.bakeoff.kind.format.binding.Binder;
import dev.bakeoff.kind.format.codec.Codecs;
import dev.bakeoff.kind.format.input.Reading;
import dev.bakeoff.kind.format.schema.SchemaLanguage;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import dev.bakeoff.text.Placeholders;
import dev.bakeoff.text.Words;
import dev.bakeoff.trial.Setups;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the inputs of one study of formats, checks each codec's round trip, and finds the sizes.
 */
final class FormatPreparation {
  private final StudyPlan plan;
  private final RunContext context;
  private final Map<Path, Catalogue> catalogues = new HashMap<>();
  private final Map<InputKey, Input> inputs = new HashMap<>();
  private final CodecInputs codecInputs;
  private final Map<String, Path> pipeCopies = new HashMap<>();
  private final Map<String, Path> hashed = new LinkedHashMap<>();
  private final Map<String, String> tools = new LinkedHashMap<>();

  /** All that decides what reading a file gives. */
  private record InputKey(
      String file, Reading reading, @Nullable Heap heap, List<Setups.Setup> setups) {}

  FormatPreparation(StudyPlan plan, RunContext context) {
    this.plan = plan;
    this.context = context;
    codecInputs = new CodecInputs(context, directory -> catalogue(directory).workers());
  }

  PreparedStudy prepare(List<StagedCase> cases) {
    ContenderSpec first = cases.get(0).spec().baseline();
    // Every file is read before any codec runs, so that a mistake in the last is told at once.
    List<CaseSizes> allSizes = cases.stream().map(this::read).toList();
    noteUnusedSchemas(allSizes);
    boolean timed = !first.options().get(FormatOptions.SIZES_ONLY);
    boolean tells = timed && cases.get(0).followed().isEmpty();
    List<CaseRun> runs = new ArrayList<>();
    for (int i = 0; i < cases.size(); i++) {
      CaseSizes sizes = allSizes.get(i);
      // Once the time is up a case gets no trial, so only --emit has any use for its check.
      if (!context.timeIsUp() || first.options().has(FormatOptions.EMIT)) {
        verify(cases.get(i), sizes);
        if (tells) {
          context.notice(sizes.describe(context.masker()));
        }
      }
      runs.add(toRun(cases.get(i), sizes));
    }
    first
        .options()
        .find(FormatOptions.EMIT)
        .ifPresent(folder -> emit(allSizes, plan.study().directory().resolve(folder)));
    if (tells) {
      forecast(allSizes, first.options());
    }
    return new PreparedStudy(runs, tools, hashed, 0);
  }

  /** With several cases, each gets a folder that is named for its file. */
  private void emit(List<CaseSizes> allSizes, Path folder) {
    List<String> names =
        Names.distinct(
            context.masker()::mask,
            allSizes.stream()
                .map(sizes -> String.valueOf(Path.of(sizes.input().name()).getFileName()))
                .toList());
    Path drafts = context.scratch("emitted");
    for (int i = 0; i < allSizes.size(); i++) {
      new Emission(
              allSizes.get(i).contenders(),
              allSizes.size() == 1 ? drafts : drafts.resolve(names.get(i)),
              allSizes.get(i).publishedNames(context.masker()))
          .write(context::notice);
    }
    new EmitFolder(folder.toAbsolutePath()).receive(drafts);
  }

  private CaseSizes read(StagedCase staged) {
    requireSetups(staged);
    CaseSpec spec = staged.spec();
    List<CodecSpec> codecs = codecs(spec);
    Options options = spec.baseline().options();
    String label = spec.parameters().getOrDefault(CaseSpec.FILE, "");
    Input input =
        inputs.computeIfAbsent(
            new InputKey(
                requireNonNull(spec.input()),
                FormatOptions.reading(options),
                options.orNull(FormatOptions.WORKER_HEAP),
                staged.allSetups()),
            key ->
                Input.read(
                    key.file,
                    label,
                    options,
                    catalogue(spec.baseline().directory()).workers(),
                    pipeCopies,
                    context));
    hashed.put(label, input.file());
    List<String> wanted = new ArrayList<>(plan.deciding());
    if (codecs.stream().anyMatch(codec -> codec.codec().endsWith(Codecs.GENERATED))) {
      wanted.add(Metric.APPLICATION_TIME.name());
    }
    List<CodecContender> contenders = new ArrayList<>();
    Iterator<CodecInput> inputsInOrder = codecInputs.of(input, codecs).iterator();
    for (CodecSpec codec : codecs) {
      CodecInput given = inputsInOrder.next();
      hashFilesOf(codec, given);
      contenders.add(
          new CodecContender(
              codec,
              given,
              catalogue(codec.directory()).workers(),
              context.scratch("encoded"),
              wanted));
    }
    return new CaseSizes(input, contenders);
  }

  private void hashFilesOf(CodecSpec codec, CodecInput given) {
    codec
        .options()
        .all(FormatOptions.CODEC_JAR)
        .forEach(jar -> hashed.put(jar.toString(), codec.directory().resolve(jar)));
    Binder.Bound bound = given.bound();
    codec
        .ownSchema()
        .ifPresent(
            schema -> {
              hashed.put(schema.file(), codec.directory().resolve(schema.file()));
              if (bound != null) {
                hashed.put(
                    schema.file() + " with its imports", Path.of(bound.binding().definition()));
              }
            });
  }

  private void noteUnusedSchemas(List<CaseSizes> allSizes) {
    List<CodecSpec> specs =
        allSizes.stream()
            .flatMap(sizes -> sizes.contenders().stream())
            .map(CodecContender::spec)
            .toList();
    for (SchemaLanguage language : SchemaLanguage.values()) {
      List<CodecSpec> given =
          specs.stream()
              .filter(spec -> FormatOptions.schema(spec.options(), language).isPresent())
              .toList();
      if (!given.isEmpty()
          && given.stream().noneMatch(spec -> spec.language().equals(Optional.of(language)))) {
        context.notice(language.flag() + " is ignored, since none of the chosen codecs uses it.");
      }
    }
  }

  /** A case's contenders, under the names that the journal will have. */
  private List<CodecSpec> codecs(CaseSpec spec) {
    List<CodecSpec> codecs =
        spec.contenders().stream()
            .flatMap(contender -> contender.place().blame(() -> codecs(contender)).stream())
            .toList();
    List<String> flags = plan.study().options().all(StudyOptions.NAME);
    // Only a grid has several specs on a command line, and one --name is a template for them all.
    List<String> given =
        flags.size() == 1 ? Collections.nCopies(spec.contenders().size(), flags.get(0)) : flags;
    if (given.size() > codecs.size()) {
      throw new BadInput(
          "--name is given "
              + given.size()
              + " times for "
              + Words.count(codecs.size(), "contender"));
    }
    List<String> names =
        Names.distinct(
            IntStream.range(0, codecs.size())
                .mapToObj(
                    i ->
                        i < given.size()
                            ? Placeholders.fill(
                                Placeholders.fill(given.get(i), spec.parameters()),
                                codecs.get(i).given().parameters())
                            : codecs.get(i).name())
                .toList());
    return IntStream.range(0, names.size())
        .mapToObj(i -> codecs.get(i).named(names.get(i)))
        .toList();
  }

  private List<CodecSpec> codecs(ContenderSpec contender) {
    List<String> inJars = catalogue(contender.directory()).inJars(contender.options());
    List<CodecSpec> codecs = CodecSpecs.of(contender, inJars);
    codecs.forEach(codec -> CodecSpecs.requireAvailable(codec, inJars));
    return codecs;
  }

  private void verify(StagedCase staged, CaseSizes sizes) {
    requireSetups(staged);
    Map<String, String> parameters = staged.spec().parameters();
    String name = parameters.size() == 1 ? sizes.input().name() : CaseHeader.label(parameters);
    tools.putAll(context.during("checking the codecs on " + name, () -> sizes.verify(name)));
  }

  private CaseRun toRun(StagedCase staged, CaseSizes sizes) {
    Map<String, String> parameters = staged.spec().parameters();
    Slicing slicing =
        staged.spec().baseline().options().get(FormatOptions.SIZES_ONLY)
            ? Slicing.NEVER
            : staged.slicing(CodecSlices.of(sizes.contenders()), true);
    CaseHeader header = sizes.header(parameters, staged.header().interleaved());
    // Another case's setup may have written the same files since, so each trial makes sure of its
    // own.
    return new CaseRun(header, List.copyOf(sizes.contenders()), null, null, slicing)
        .wrapping(
            contender ->
                (round, turns) ->
                    staged
                        .enterAllSetups()
                        .map(Outcome::failed)
                        .orElseGet(() -> contender.measure(round, turns)));
  }

  /** A case needs all its contenders' setups at once, because they share a worker for the sizes. */
  private static void requireSetups(StagedCase staged) {
    Optional<String> failure = staged.enterAllSetups();
    if (failure.isPresent()) {
      throw new BadInput(failure.get());
    }
  }

  private void forecast(List<CaseSizes> allSizes, Options options) {
    long contenders =
        allSizes.stream()
            .flatMap(sizes -> sizes.contenders().stream())
            .filter(contender -> contender.verified().ok())
            .count();
    double trial = FormatKind.trialSeconds(options);
    double seconds = (double) contenders * plan.rule().mostRounds(trial) * trial;
    if (contenders > 0 && seconds < StudyOptions.timeLimit(plan.study().options())) {
      context.notice(
          "Timing will take about "
              + Amounts.roughly(seconds)
              + (options.get(FormatOptions.QUICK) ? "." : "; --quick and --sizes-only take less."));
    }
  }

  private Catalogue catalogue(Path directory) {
    return catalogues.computeIfAbsent(
        directory, folder -> new Catalogue(new Workers(context, folder)));
  }
}
