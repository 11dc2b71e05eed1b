package dev.bakeoff.format;

import dev.bakeoff.engine.Case;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.format.input.Reading;
import dev.bakeoff.model.Lineup;
import dev.bakeoff.model.Question;
import dev.bakeoff.plan.EngineOptions;
import dev.bakeoff.plan.Entry;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Heat;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.Rig;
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

  private final Rig rig;
  private final Map<Path, Catalogue> catalogues = new HashMap<>();
  private final Setups setups;
  private final Map<InputKey, Input> inputs = new HashMap<>();
  private final Map<String, Path> pipeCopies = new HashMap<>();
  private final Map<String, Path> hashed = new LinkedHashMap<>();

  /** All that decides what reading a file gives. */
  private record InputKey(
      String file, Reading reading, @Nullable String heap, List<Setups.Step> setups) {}

  private Formats(Rig rig) {
    this.rig = rig;
    setups = new Setups(rig);
  }

  private Catalogue catalogue(Path directory) {
    return catalogues.computeIfAbsent(directory, folder -> new Catalogue(new Workers(rig, folder)));
  }

  private static FormatOptions options(Entry entry) {
    return entry.flags().into(new FormatOptions());
  }

  public static String list(FlagValues flags, Rig rig) {
    return new Formats(rig).catalogue(Path.of("")).describe(flags.into(new FormatOptions()));
  }

  /** The cases of a command line. Each has one entry, which stands for all the chosen codecs. */
  public static List<Heat> heats(List<String> files, FlagValues flags, EngineOptions engine) {
    return perFile(
        engine.parameters().combinations().stream()
            .map(
                parameters ->
                    new Heat(
                        parameters,
                        List.of(
                            Entry.of(
                                new Lineup.Entrant("", "", Map.of()), flags.filled(parameters))),
                        List.of()))
            .toList(),
        files);
  }

  /** Makes a case of each file in each of these. */
  public static List<Heat> perFile(List<Heat> heats, List<String> files) {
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
                          return new Heat(
                              labels,
                              heat.entries().stream()
                                  .map(
                                      entry ->
                                          new Entry(
                                              entry.entrant(),
                                              entry.flags().with(FILE, List.of(file)),
                                              entry.directory(),
                                              entry.surroundings(),
                                              entry.origin()))
                                  .toList(),
                              heat.caveats());
                        }))
        .toList();
  }

  public static StoppingRule rule(Entry entry, EngineOptions engine) {
    FormatOptions options = entry.checked(Formats::options);
    StoppingRule rule = engine.rule(options.quick ? QUICK : StoppingRule.FORMATS);
    return options.sizesOnly ? new StoppingRule(1, 1, 1, rule.budget(), rule.margin()) : rule;
  }

  /** How long one trial takes, on data that is not huge. */
  public static double trialSeconds(Entry entry) {
    return trialSeconds(entry.checked(Formats::options));
  }

  private static double trialSeconds(FormatOptions options) {
    return options.sizesOnly
        ? 0.3
        : 2 * (options.warmupSeconds() + options.measureSeconds())
            + WORKER_STARTS_SECONDS / (options.quick ? 2 : 1);
  }

  /** The names of a case's contenders, without reading its data. */
  public static List<String> names(Heat heat, EngineOptions engine, Rig rig) {
    return new Formats(rig).variants(heat, engine).stream().map(Variant::name).toList();
  }

  public static Plan plan(List<Heat> heats, EngineOptions engine, Rig rig) {
    Formats formats = new Formats(rig);
    Entry first = heats.get(0).entries().get(0);
    FormatOptions options = first.checked(Formats::options);
    StoppingRule rule = rule(first, engine);
    String size = CodecContender.SIZE.name();
    String primary =
        options.sizesOnly
            ? engine.primary(size, List.of(size), false)
            : engine.primary(CodecContender.ROUND_TRIP.name(), CodecContender.METRICS, false);
    List<Survey> surveys = heats.stream().map(heat -> formats.survey(heat, engine)).toList();
    Map<String, String> tools = new LinkedHashMap<>();
    List<Case> cases = new ArrayList<>();
    List<String> folders =
        Names.distinct(
            surveys.stream()
                .map(survey -> String.valueOf(Path.of(survey.input().name()).getFileName()))
                .toList());
    double trials = 0;
    for (Survey survey : surveys) {
      Map<String, String> parameters = heats.get(cases.size()).parameters();
      formats.setups.require(survey.setups());
      tools.putAll(
          survey.verify(parameters.size() == 1 ? survey.input().name() : Lineup.label(parameters)));
      if (options.emit != null) {
        survey.emit(
            first
                .directory()
                .resolve(options.emit)
                .resolve(surveys.size() == 1 ? "" : folders.get(cases.size())));
      }
      if (!options.sizesOnly) {
        rig.notice(survey.describe());
      }
      trials +=
          rule.mostRounds(trialSeconds(options))
              * (double)
                  survey.contenders().stream()
                      .filter(contender -> contender.verified().ok())
                      .count();
      cases.add(
          new Case(
              survey.lineup(parameters),
              survey.contenders().stream()
                  .map(contender -> formats.setups.before(survey.setups(), contender))
                  .toList(),
              false,
              null));
    }
    if (!options.sizesOnly && trials > 0) {
      rig.notice(
          "Timing will take about "
              + Amounts.roughly(trials * trialSeconds(options))
              + (options.quick ? "." : "; --quick and --sizes-only take less."));
    }
    return Plan.of(Question.FORMATS, primary, 0, cases, rule, true).with(tools, formats.hashed);
  }

  private List<Variant> variants(Heat heat, EngineOptions engine) {
    List<Variant> variants =
        heat.entries().stream()
            .flatMap(
                entry ->
                    entry
                        .checked(
                            sample ->
                                catalogue(sample.directory())
                                    .variants(sample.entrant(), options(sample)))
                        .stream())
            .toList();
    if (engine.names.size() > variants.size()) {
      throw new BadInput(
          "--name is given "
              + engine.names.size()
              + " times for "
              + Words.count(variants.size(), "contender"));
    }
    List<String> names =
        Names.distinct(
            IntStream.range(0, variants.size())
                .mapToObj(
                    i ->
                        i < engine.names.size()
                            ? Placeholders.fill(engine.names.get(i), heat.parameters())
                            : variants.get(i).name())
                .toList());
    return IntStream.range(0, names.size())
        .mapToObj(i -> variants.get(i).named(names.get(i)))
        .toList();
  }

  private Survey survey(Heat heat, EngineOptions engine) {
    List<Setups.Step> steps =
        heat.entries().stream().map(Entry::sample).flatMap(Formats::setup).distinct().toList();
    setups.require(steps);
    List<Variant> variants = variants(heat, engine);
    Entry first = heat.entries().get(0).sample();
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
                    rig));
    hashed.put(label, input.file());
    variants.forEach(
        variant ->
            variant
                .options()
                .jars
                .forEach(
                    jar -> hashed.put(jar.toString(), variant.workers().directory().resolve(jar))));
    return new Survey(
        input,
        steps,
        variants.stream()
            .map(variant -> new CodecContender(variant, input, rig.scratch("encoded")))
            .toList());
  }

  private static Stream<Setups.Step> setup(Entry entry) {
    return Stream.ofNullable(options(entry).setup)
        .map(command -> new Setups.Step(entry.directory(), command));
  }
}
