package dev.bakeoff.format;

import dev.bakeoff.engine.Case;
import dev.bakeoff.engine.EngineOptions;
import dev.bakeoff.engine.ParameterSpace;
import dev.bakeoff.engine.Plan;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.Amounts;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Lineup;
import dev.bakeoff.model.Quantities;
import dev.bakeoff.model.Question;
import dev.bakeoff.model.Words;
import dev.bakeoff.process.Rig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Plans a study of formats. Planning reads the inputs and checks each codec's round trip. */
public final class Formats {
  static final double FULL_WARMUP_SECONDS = 3;
  private static final StoppingRule QUICK = new StoppingRule(5, 5, 6, 50, 0.05);
  private static final double WORKER_STARTS_SECONDS = 1.3;

  private final Rig rig;
  private final Workers workers;
  private final Catalogue catalogue;
  private final Map<String, Input> inputs = new LinkedHashMap<>();
  private final List<Survey> surveys = new ArrayList<>();
  private final List<Lineup> lineups = new ArrayList<>();

  private Formats(Rig rig, Path directory) {
    this.rig = rig;
    workers = new Workers(rig, directory);
    catalogue = new Catalogue(workers);
  }

  public static String list(FormatOptions options, Rig rig) {
    return new Formats(rig, Path.of("")).catalogue.describe(options);
  }

  public static Plan plan(
      List<String> files, FormatOptions options, EngineOptions engine, Rig rig) {
    Formats formats = new Formats(rig, Path.of(""));
    StoppingRule rule = rule(options, engine);
    String primary = primary(options, engine);
    for (Map<String, String> parameters : engine.parameters().combinations()) {
      List<Variant> variants =
          new ArrayList<>(
              formats.catalogue.variants(options, text -> ParameterSpace.fill(text, parameters)));
      if (engine.names.size() > variants.size()) {
        throw new BadInput(
            "--name is given "
                + engine.names.size()
                + " times for "
                + Words.count(variants.size(), "contender"));
      }
      for (int i = 0; i < engine.names.size(); i++) {
        variants.set(
            i, variants.get(i).named(ParameterSpace.fill(engine.names.get(i), parameters)));
      }
      files.forEach(
          file ->
              formats.addCase(
                  ParameterSpace.fill(file, parameters), parameters, variants, options));
    }
    return formats.finish(options, rule, primary);
  }

  private static StoppingRule rule(FormatOptions options, EngineOptions engine) {
    StoppingRule rule = engine.rule(options.quick ? QUICK : StoppingRule.FORMATS);
    return options.sizesOnly ? new StoppingRule(1, 1, 1, rule.budget(), rule.margin()) : rule;
  }

  private static String primary(FormatOptions options, EngineOptions engine) {
    String size = CodecContender.SIZE.name();
    return options.sizesOnly
        ? engine.primary(size, List.of(size), false)
        : engine.primary(CodecContender.ROUND_TRIP.name(), CodecContender.METRICS, false);
  }

  private void addCase(
      String file, Map<String, String> parameters, List<Variant> variants, FormatOptions options) {
    Quantities.requirePositive("--timeout", options.timeout);
    Input input = inputs.computeIfAbsent(file, name -> Input.read(name, options, workers, rig));
    List<Caveat> caveats = new ArrayList<>(input.caveats());
    boolean eachRecord = variants.stream().anyMatch(variant -> variant.options().eachRecord);
    if (input.records() == 0
        && (eachRecord
            || variants.stream()
                .anyMatch(variant -> variant.layout() == FormatOptions.Layout.TABLE))) {
      throw new BadInput(
          (eachRecord ? "--each-record" : "--layout table")
              + " needs a list of records, or an object with exactly one, which "
              + input.name()
              + " is not");
    }
    if (eachRecord && input.recordsKey() != null) {
      caveats.add(
          Caveat.general(
              "records_only",
              "The messages are the "
                  + Amounts.grouped(input.records())
                  + " records in \""
                  + input.recordsKey()
                  + "\"; anything beside that list is left out. Drop --each-record to measure the"
                  + " whole document."));
    }
    if (!options.sizesOnly
        && (options.quick
            || variants.stream()
                .anyMatch(
                    variant ->
                        variant.onTheJvm()
                            && variant.options().warmupSeconds() < FULL_WARMUP_SECONDS))) {
      caveats.add(
          Caveat.general(
              "quick",
              "Warm-up was cut to "
                  + Amounts.format(options.warmupSeconds(), "s")
                  + ", so the JIT may not have finished, and codecs with more code look slower than"
                  + " they are. Confirm with a run without --quick or --warmup-time."));
    }
    List<String> names = Lineup.distinctNames(variants.stream().map(Variant::name).toList());
    List<CodecContender> contenders =
        IntStream.range(0, names.size())
            .mapToObj(
                i ->
                    new CodecContender(
                        variants.get(i).named(names.get(i)),
                        input,
                        workers,
                        rig.scratch("encoded")))
            .toList();
    Map<String, String> labels = new LinkedHashMap<>(Map.of("file", file));
    labels.putAll(parameters);
    surveys.add(new Survey(input, contenders, workers));
    lineups.add(
        new Lineup(
            labels,
            contenders.stream()
                .map(
                    contender ->
                        new Lineup.Entrant(
                            contender.variant().name(), contender.variant().subject(), Map.of()))
                .toList(),
            true,
            caveats));
  }

  private Plan finish(FormatOptions options, StoppingRule rule, String primary) {
    Map<String, String> tools = new LinkedHashMap<>();
    List<Case> cases = new ArrayList<>();
    List<String> folders =
        Lineup.distinctNames(
            surveys.stream()
                .map(survey -> String.valueOf(Path.of(survey.input().name()).getFileName()))
                .toList());
    double trialSeconds =
        2 * (options.warmupSeconds() + options.measureSeconds())
            + WORKER_STARTS_SECONDS / (options.quick ? 2 : 1);
    double seconds = 0;
    for (Survey survey : surveys) {
      tools.putAll(survey.verify());
      if (options.emit != null) {
        survey.emit(
            workers
                .directory()
                .resolve(options.emit)
                .resolve(surveys.size() == 1 ? "" : folders.get(cases.size())));
      }
      if (!options.sizesOnly) {
        rig.notice(survey.describe());
      }
      seconds +=
          rule.mostRounds(trialSeconds)
              * trialSeconds
              * (double)
                  survey.contenders().stream()
                      .filter(contender -> contender.verified().ok())
                      .count();
      cases.add(new Case(lineups.get(cases.size()), List.copyOf(survey.contenders()), false, null));
    }
    if (!options.sizesOnly && seconds > 0) {
      rig.notice(
          "Timing will take about "
              + Amounts.roughly(seconds)
              + (options.quick ? "." : "; --quick and --sizes-only take less."));
    }
    Map<String, Path> files = new LinkedHashMap<>();
    inputs.forEach((name, input) -> files.put(name, input.file()));
    options.jars.forEach(jar -> files.put(jar.toString(), workers.directory().resolve(jar)));
    return new Plan(
        new Question(Question.FORMATS, null, primary, rule.margin(), 0, lineups),
        cases,
        rule,
        tools,
        files,
        true);
  }
}
