package dev.bakeoff.kind.format;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.Combinations;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.RunContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** Data formats as contenders. A trial is a fresh worker that times one codec on one file. */
public final class FormatKind implements ContenderKind {
  /** For the timed worker, and a trial's share of those that measure memory. */
  private static final double WORKER_STARTS_SECONDS = 1.1;

  /** How long a JVM's compiler usually takes to go quiet. */
  private static final double USUAL_WARMUP_SECONDS = 3.5;

  private static final StoppingRule QUICK = new StoppingRule(5, 5, 6, 50, 0.05);
  private static final StoppingRule WHOLE = new StoppingRule(6, Integer.MAX_VALUE, 6, 50, 0.05);

  /** A round in slices varies far less, so fewer are enough. */
  private static final StoppingRule SLICED = new StoppingRule(4, Integer.MAX_VALUE, 6, 23, 0.05);

  @Override
  public String name() {
    return StudyHeader.FORMATS;
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Compare data formats on your files",
        "Compare serialization formats, parsers and compressors on your own data.",
        "bakeoff formats data.json --codecs jackson,msgpack,protobuf --compress zstd",
        "FILE...",
        "JSON, JSON Lines, CSV, TSV or YAML, plain or gzipped, or any file with --input-format raw;"
            + " - is standard input.");
  }

  @Override
  public OptionTable options() {
    return FormatOptions.TABLE;
  }

  @Override
  public String subjectKey() {
    return "codec";
  }

  @Override
  public Optional<String> inputsKey() {
    return Optional.of("files");
  }

  /** Each file is a case, with one spec that stands for all the chosen codecs. */
  @Override
  public List<CaseSpec> expand(List<String> files, Options options, Options study) {
    List<CaseSpec> combinations =
        StudyOptions.parameters(study).combinations().stream()
            .map(
                parameters ->
                    CaseSpec.of(
                        parameters,
                        List.of(ContenderSpec.of("", "", parameters, options.filled(parameters)))))
            .toList();
    return Combinations.toCases(this, combinations, files, study);
  }

  @Override
  public boolean describesInput(Option<?> option) {
    return FormatOptions.describesInput(option);
  }

  @Override
  public Optional<ContenderSpec> asOneContender(ContenderSpec spec) {
    return spec.place().blame(() -> CodecSpecs.asOne(spec));
  }

  @Override
  public Optional<String> answer(Options options, RunContext context) {
    return options.get(FormatOptions.LIST)
        ? Optional.of(new Catalogue(new Workers(context, Path.of(""))).describe(options))
        : Optional.empty();
  }

  @Override
  public void check(ContenderSpec contender, CaseSpec itsCase) {
    List<CodecSpec> specs = CodecSpecs.of(contender, List.of());
    // A setup may build a worker, and it takes a worker to look into a jar. Those wait until later.
    if (itsCase.contenders().stream().noneMatch(each -> each.options().has(TrialOptions.SETUP))
        && !contender.options().has(FormatOptions.CODEC_JAR)) {
      specs.forEach(spec -> CodecSpecs.requireAvailable(spec, List.of()));
    }
  }

  @Override
  public StoppingRule stoppingRule(ContenderSpec baseline, Options study) {
    Options options = baseline.options();
    StoppingRule usual = FormatOptions.wantsSlices(options) ? SLICED : WHOLE;
    StoppingRule rule =
        StudyOptions.stoppingRule(study, options.get(FormatOptions.QUICK) ? QUICK : usual);
    // A size is exact, so one round settles it.
    return options.get(FormatOptions.SIZES_ONLY)
        ? new StoppingRule(1, 1, 1, rule.budget(), rule.margin())
        : rule;
  }

  @Override
  public String usualPrimary(List<CaseSpec> cases, Options study) {
    return sizesOnly(cases) ? CodecMetrics.SIZE.name() : CodecMetrics.ROUND_TRIP.name();
  }

  @Override
  public String explainedMetric() {
    return CodecMetrics.ROUND_TRIP.name();
  }

  @Override
  public String metricNamed(Option<String> option, String name, List<CaseSpec> cases) {
    return StudyOptions.metricAmong(
        sizesOnly(cases) ? List.of(CodecMetrics.SIZE.name()) : CodecMetrics.NAMES, option, name);
  }

  private static boolean sizesOnly(List<CaseSpec> cases) {
    return cases.get(0).baseline().options().get(FormatOptions.SIZES_ONLY);
  }

  @Override
  public List<String> describe(ContenderSpec contender) {
    List<String> lines =
        new ArrayList<>(CodecSpecs.of(contender, List.of()).stream().map(CodecSpec::name).toList());
    if (contender.subject().isEmpty()) {
      contender
          .options()
          .all(FormatOptions.CODEC_JAR)
          .forEach(jar -> lines.add("the codecs in " + jar));
    }
    return lines;
  }

  @Override
  public OptionalDouble trialSeconds(ContenderSpec contender) {
    return OptionalDouble.of(trialSeconds(contender.options()));
  }

  /** How long one trial takes, on data that is not huge. */
  static double trialSeconds(Options options) {
    if (options.get(FormatOptions.SIZES_ONLY)) {
      return 0.3;
    }
    double warmup =
        FormatOptions.warmsUntilQuiet(options)
            ? USUAL_WARMUP_SECONDS
            : 2 * FormatOptions.warmupSeconds(options);
    return warmup
        + 2 * FormatOptions.measureSeconds(options)
        + WORKER_STARTS_SECONDS / (options.get(FormatOptions.QUICK) ? 2 : 1);
  }

  @Override
  public boolean previewsFirstRound() {
    return true;
  }

  @Override
  public PreparedStudy prepare(StudyPlan plan, List<StagedCase> cases, RunContext context) {
    return new FormatPreparation(plan, context).prepare(cases);
  }
}
