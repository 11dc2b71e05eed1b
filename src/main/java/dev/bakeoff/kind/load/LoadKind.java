package dev.bakeoff.kind.load;

import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.generator.ClientLimits;
import dev.bakeoff.kind.load.generator.Pace;
import dev.bakeoff.kind.load.generator.Workload;
import dev.bakeoff.kind.load.options.Destinations;
import dev.bakeoff.kind.load.options.LoadOptions;
import dev.bakeoff.kind.load.options.ProtoOptions;
import dev.bakeoff.kind.load.options.TrafficOptions;
import dev.bakeoff.kind.load.traffic.Curl;
import dev.bakeoff.kind.load.traffic.Traffic;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderKind;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Grid;
import dev.bakeoff.plan.Option;
import dev.bakeoff.plan.OptionTable;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.plan.Usage;
import dev.bakeoff.process.Launchers;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.linux.Affinity;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.service.ServerMeter;
import dev.bakeoff.stats.Percentiles;
import dev.bakeoff.text.Quantities;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Servers as contenders. A trial is a spell of load on one URL. */
public final class LoadKind implements ContenderKind {
  public static final StoppingRule USUAL_RULE = new StoppingRule(6, Integer.MAX_VALUE, 6, 30, 0.05);

  /** About how many rates a search tries. */
  private static final int USUAL_TRIES = 6;

  @Override
  public String name() {
    return StudyHeader.LOAD;
  }

  @Override
  public Usage usage() {
    return new Usage(
        "Compare servers under load",
        "Compare servers under load. A server that answers wrongly is not ranked.",
        "bakeoff load -c 50 http://localhost:8001/ http://localhost:8002/",
        "URL...",
        "http, https, grpc, grpcs, redis, rediss, uwsgi, scgi, fcgi, zmq, postgresql or jdbc; the"
            + " first is the baseline.");
  }

  @Override
  public OptionTable options() {
    return OptionTable.of(TrafficOptions.TABLE, ProtoOptions.TABLE, LoadOptions.TABLE);
  }

  @Override
  public String subjectKey() {
    return "url";
  }

  @Override
  public boolean needsArguments(Options options) {
    return !options.has(TrafficOptions.CURL);
  }

  @Override
  public boolean hasBracesOfItsOwn(Options options) {
    return Stream.of(TrafficOptions.VAR, TrafficOptions.BEFORE, TrafficOptions.STEPS)
        .anyMatch(options::has);
  }

  /** With several queries, each of them at each URL is a contender. */
  @Override
  public List<CaseSpec> expand(List<String> urls, Options options, Options study) {
    if (urls.isEmpty()) {
      List<String> origins =
          TrafficOptions.curls(options, Path.of("")).stream().map(Curl::origin).distinct().toList();
      LoadOptions.refuse(
          origins.size() > 1,
          "--curl: the commands are for several hosts; give the contenders' URLs too");
      return expand(origins, options, study);
    }
    List<String> queries = options.all(LoadOptions.QUERY);
    if (queries.size() < 2) {
      return ContenderKind.super.expand(urls, options, study);
    }
    List<Grid.Template> templates = new ArrayList<>();
    for (String url : urls) {
      for (int i = 0; i < queries.size(); i++) {
        templates.add(
            new Grid.Template(
                urls.size() == 1 ? queries.get(i) : url + " " + queries.get(i),
                url,
                options.only(LoadOptions.QUERY, i)));
      }
    }
    return new Grid(templates, study).cases();
  }

  /** Reading the requests finds their secrets, and any mistake in them. */
  @Override
  public void findSecrets(ContenderSpec contender, Masker masker) {
    Workload.trafficIfReadable(contender, masker);
  }

  @Override
  public void check(ContenderSpec contender, CaseSpec itsCase) {
    Options options = contender.options();
    LoadOptions.refuse(
        options.has(TrialOptions.EXTRACT) && !options.has(TrialOptions.CONCLUDE),
        "--extract needs --conclude, whose output it reads");
    TrialOptions.ownMetrics(options, LoadMetrics.NAMES);
    ProtoOptions.check(contender, itsCase);
    ClientLimits.require(
        Pace.of(options).users() / LoadOptions.usersPerConnection(options),
        Destinations.sample(contender).target().protocol());

    LoadOptions.refuse(
        options.has(LoadOptions.BURST) && options.count(TrafficOptions.STEPS) > 1,
        "--burst sends one request from each user, so only the first step would be sent");
    // After a slip in the host's name, the load would go to the real one.
    LoadOptions.refuse(
        options.has(LoadOptions.RESOLVE)
            && itsCase.contenders().stream()
                .noneMatch(
                    each ->
                        Destinations.resolvedAddress(
                                Destinations.sample(each).target(), each.options())
                            .isPresent()),
        "--resolve names no contender's host");
    LoadOptions.refuse(
        options.get(LoadOptions.FIND_MAX_RATE)
            && options.all(LoadOptions.SLO).stream().anyMatch(limit -> !limit.isCeiling()),
        "--find-max-rate takes no limit on throughput, which is what it varies, or on"
            + " events_per_second");
    options.all(LoadOptions.SLO).stream()
        .filter(limit -> StreamMetrics.includes(limit.metric().name()))
        .forEach(limit -> requireStreams(contender, "--slo " + limit.text()));
    options.find(LoadOptions.CLIENT_CPUS).ifPresent(LoadKind::requireAvailable);
  }

  private static void requireStreams(ContenderSpec contender, String what) {
    Destinations.sample(contender).target().protocol().require(Feature.STREAMS, what);
  }

  private static void requireAvailable(BitSet cpus) {
    LoadOptions.refuse(!Launchers.isLinux(), "--client-cpus needs Linux");
    LoadOptions.refuse(
        !Affinity.areAvailable(cpus),
        "--client-cpus names a CPU that Bakeoff cannot use here; they are numbered from 0, and"
            + " lscpu lists them");
  }

  @Override
  public StoppingRule stoppingRule(ContenderSpec baseline, Options study) {
    return StudyOptions.stoppingRule(study, USUAL_RULE);
  }

  @Override
  public String usualPrimary(List<CaseSpec> cases, Options study) {
    return new PrimaryMetric(cases, study).ofStudy();
  }

  @Override
  public boolean describesRequests() {
    return true;
  }

  @Override
  public String explainedMetric() {
    return ServerMeter.CPU.name();
  }

  @Override
  public String metricNamed(Option<String> option, String name, List<CaseSpec> cases) {
    if (StreamMetrics.includes(name)) {
      cases.stream()
          .flatMap(spec -> spec.contenders().stream())
          .forEach(each -> requireStreams(each, option.flag() + " " + name));
    }
    Optional<Metric> percentile = Percentiles.named(name);
    if (percentile.isPresent()) {
      return percentile.get().name();
    }
    // Hooks and a contender's own services add metrics whose names are not known yet.
    boolean othersPossible =
        cases.stream()
            .flatMap(spec -> spec.contenders().stream())
            .anyMatch(
                contender ->
                    !contender.services().isEmpty()
                        || contender.options().has(TrialOptions.CONCLUDE)
                        || contender.options().has(TrialOptions.PREPARE));
    if (!othersPossible) {
      return StudyOptions.metricAmong(LoadMetrics.NAMES, option, name);
    }
    TrialOptions.requireDirection(
        option,
        name,
        cases,
        Stream.concat(LoadMetrics.NAMES.stream(), ServerMeter.NAMES.stream()).toList());
    return name;
  }

  @Override
  public Optional<List<String>> requestNames(ContenderSpec contender, Masker masker) {
    LoadOptions.refuse(
        contender.options().get(LoadOptions.FIND_MAX_RATE),
        "--fail-if-worse takes no limit for one request under --find-max-rate, since each"
            + " contender's latencies are at a rate of its own; compare them at a fixed --rate");
    return Workload.trafficIfReadable(contender, masker).map(Traffic::requestNames);
  }

  @Override
  public boolean pairsByPlace(ContenderSpec contender) {
    return StepLedger.pairsByPlace(Destinations.sample(contender).target().protocol());
  }

  @Override
  public OptionalDouble trialSeconds(ContenderSpec contender) {
    Pace pace = Pace.of(contender.options());
    return pace.duration() == null
        ? OptionalDouble.empty()
        : OptionalDouble.of(
            Quantities.seconds(
                pace.duration()
                    .multipliedBy(
                        contender.options().get(LoadOptions.FIND_MAX_RATE) ? USUAL_TRIES : 1)
                    .plus(pace.warmup())));
  }

  @Override
  public PreparedStudy prepare(StudyPlan plan, List<StagedCase> cases, RunContext context) {
    return new LoadPreparation(plan, context).prepare(cases);
  }
}
