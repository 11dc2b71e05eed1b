package dev.bakeoff.format;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.format.input.Reading;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.EngineOptions;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import dev.bakeoff.text.Placeholders;
import dev.bakeoff.text.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a study of formats. Planning reads the inputs and checks each codec's round trip. */
public final class Formats {
  /** The parameter that names a case's file, and the key under which an entry has its path. */
  public static final String FILE = "file";

  static final double FULL_WARMUP_SECONDS = 3;
  private static final StoppingRule QUICK = new StoppingRule(5, 5, 6, 50, 0.05);
  private static final double WORKER_STARTS_SECONDS = 1.3;

  private final RunContext context;
  private final Map<Path, Catalogue> catalogues = new HashMap<>();
  private final Setups setups;
  private final Map<InputKey, Input> inputs = new HashMap<>();
  private final Map<String, Path> pipeCopies = new HashMap<>();
  private final Map<String, Path> hashed = new LinkedHashMap<>();

  /** All that decides what reading a file gives. */
  private record InputKey(
      String file, Reading reading, @Nullable String heap, List<Setups.Step> setups) {}

  private Formats(RunContext context) {
    this.context = context;
    setups = new Setups(context);
  }

  private Catalogue catalogue(Path directory) {
    return catalogues.computeIfAbsent(
        directory, folder -> new Catalogue(new Workers(context, folder)));
  }

  private static FormatOptions options(ContenderSpec entry) {
    return entry.flags().into(new FormatOptions());
  }

  public static String list(FlagValues flags, RunContext context) {
    return new Formats(context).catalogue(Path.of("")).describe(flags.into(new FormatOptions()));
  }

  /** The cases of a command line. Each has one entry, which stands for all the chosen codecs. */
  public static List<CaseSpec> heats(List<String> files, FlagValues flags, EngineOptions engine) {
    return perFile(
        engine.parameters().combinations().stream()
            .map(
                parameters ->
                    new CaseSpec(
                        parameters,
                        List.of(
                            ContenderSpec.of(
                                new ContenderHeader("", "", Map.of()), flags.filled(parameters))),
                        List.of()))
            .toList(),
        files);
  }

  /** Makes a case of each file in each of these. */
  public static List<CaseSpec> perFile(List<CaseSpec> heats, List<String> files) {
    return heats.stream()
        .flatMap(
            heat ->
                files.stream()
                    .map(
                        template -> {
                          String file = Placeholders.fill(template, heat.parameters());
                          Map<String, String> labels =
                              new LinkedHashMap<>(Map.of(FILE, file.replace("{tmp}/", "")));
                          labels.putAll(heat.parameters());
                          return new CaseSpec(
                              labels,
                              heat.entries().stream()
                                  .map(
                                      entry ->
                                          new ContenderSpec(
                                              entry.header(),
                                              entry.flags().with(FILE, List.of(file)),
                                              entry.directory(),
                                              entry.surroundings(),
                                              entry.origin()))
                                  .toList(),
                              heat.caveats());
                        }))
        .toList();
  }

  public static StoppingRule rule(ContenderSpec entry, EngineOptions engine) {
    FormatOptions options = entry.checked(Formats::options);
    StoppingRule rule = engine.rule(options.quick ? QUICK : StoppingRule.FORMATS);
    return options.sizesOnly ? new StoppingRule(1, 1, 1, rule.budget(), rule.margin()) : rule;
  }

  /** How long one trial takes, on data that is not huge. */
  public static double trialSeconds(ContenderSpec entry) {
    return trialSeconds(entry.checked(Formats::options));
  }

  private static double trialSeconds(FormatOptions options) {
    return options.sizesOnly
        ? 0.3
        : 2 * (options.warmupSeconds() + options.measureSeconds())
            + WORKER_STARTS_SECONDS / (options.quick ? 2 : 1);
  }

  /** The names of a case's contenders, without reading its data. */
  public static List<String> names(CaseSpec heat, EngineOptions engine, RunContext context) {
    return new Formats(context).specs(heat, engine).stream().map(CodecSpec::name).toList();
  }

  public static Plan plan(List<CaseSpec> heats, EngineOptions engine, RunContext context) {
    Formats formats = new Formats(context);
    ContenderSpec first = heats.get(0).entries().get(0);
    FormatOptions options = first.checked(Formats::options);
    StoppingRule rule = rule(first, engine);
    String size = CodecContender.SIZE.name();
    String primary =
        options.sizesOnly
            ? engine.primary(size, List.of(size), false)
            : engine.primary(CodecContender.ROUND_TRIP.name(), CodecContender.METRICS, false);
    List<CaseSizes> allSizes = heats.stream().map(heat -> formats.sizes(heat, engine)).toList();
    Map<String, String> tools = new LinkedHashMap<>();
    List<CaseRun> cases = new ArrayList<>();
    List<String> folders =
        Names.distinct(
            allSizes.stream()
                .map(sizes -> String.valueOf(Path.of(sizes.input().name()).getFileName()))
                .toList());
    double trials = 0;
    for (CaseSizes sizes : allSizes) {
      Map<String, String> parameters = heats.get(cases.size()).parameters();
      formats.setups.require(sizes.setups());
      tools.putAll(
          sizes.verify(
              parameters.size() == 1 ? sizes.input().name() : CaseHeader.label(parameters)));
      if (options.emit != null) {
        sizes.emit(
            first
                .directory()
                .resolve(options.emit)
                .resolve(allSizes.size() == 1 ? "" : folders.get(cases.size())));
      }
      if (!options.sizesOnly) {
        context.notice(sizes.describe());
      }
      trials +=
          rule.mostRounds(trialSeconds(options))
              * (double)
                  sizes.contenders().stream()
                      .filter(contender -> contender.verified().ok())
                      .count();
      cases.add(
          new CaseRun(
              sizes.header(parameters),
              sizes.contenders().stream()
                  .map(contender -> formats.setups.before(sizes.setups(), contender))
                  .toList(),
              false,
              null));
    }
    if (!options.sizesOnly && trials > 0) {
      context.notice(
          "Timing will take about "
              + Amounts.roughly(trials * trialSeconds(options))
              + (options.quick ? "." : "; --quick and --sizes-only take less."));
    }
    return Plan.of(StudyHeader.FORMATS, primary, 0, cases, rule, true).with(tools, formats.hashed);
  }

  private List<CodecSpec> specs(CaseSpec heat, EngineOptions engine) {
    List<CodecSpec> specs =
        heat.entries().stream()
            .flatMap(
                entry ->
                    entry
                        .checked(
                            sample ->
                                catalogue(sample.directory())
                                    .specs(sample.header(), options(sample)))
                        .stream())
            .toList();
    if (engine.names.size() > specs.size()) {
      throw new BadInput(
          "--name is given "
              + engine.names.size()
              + " times for "
              + Words.count(specs.size(), "contender"));
    }
    List<String> names =
        Names.distinct(
            IntStream.range(0, specs.size())
                .mapToObj(
                    i ->
                        i < engine.names.size()
                            ? Placeholders.fill(engine.names.get(i), heat.parameters())
                            : specs.get(i).name())
                .toList());
    return IntStream.range(0, names.size())
        .mapToObj(i -> specs.get(i).named(names.get(i)))
        .toList();
  }

  private CaseSizes sizes(CaseSpec heat, EngineOptions engine) {
    List<Setups.Step> steps =
        heat.entries().stream()
            .map(ContenderSpec::sample)
            .flatMap(Formats::setup)
            .distinct()
            .toList();
    setups.require(steps);
    List<CodecSpec> specs = specs(heat, engine);
    ContenderSpec first = heat.entries().get(0).sample();
    String label = heat.parameters().getOrDefault(FILE, "");
    FormatOptions options = options(first);
    Input input =
        inputs.computeIfAbsent(
            new InputKey(
                first.flags().get(FILE).get(0), options.reading(), options.workerHeap, steps),
            key ->
                Input.read(
                    key.file,
                    label,
                    options,
                    catalogue(first.directory()).workers(),
                    pipeCopies,
                    context));
    hashed.put(label, input.file());
    specs.forEach(
        spec ->
            spec.options()
                .jars
                .forEach(
                    jar -> hashed.put(jar.toString(), spec.workers().directory().resolve(jar))));
    return new CaseSizes(
        input,
        steps,
        specs.stream()
            .map(spec -> new CodecContender(spec, input, context.scratch("encoded")))
            .toList());
  }

  private static Stream<Setups.Step> setup(ContenderSpec entry) {
    return Stream.ofNullable(options(entry).setup)
        .map(command -> new Setups.Step(entry.directory(), command));
  }
}
