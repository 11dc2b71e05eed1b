package dev.bakeoff.load;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.load.driver.Target;
import dev.bakeoff.load.driver.Transport;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.plan.CaseSpec;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.EngineOptions;
import dev.bakeoff.plan.FlagValues;
import dev.bakeoff.plan.Grid;
import dev.bakeoff.plan.Plan;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Words;
import dev.bakeoff.trial.Hooks;
import dev.bakeoff.trial.Stage;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a study of servers. */
public final class Loads {
  private static final String QUERY = "--query";
  private static final int SPARE_DESCRIPTORS = 64;
  private static final int MOST_BLOCKING_CONNECTIONS = 1000;

  private final RunContext context;
  private final GeneratorWarmup warmup = new GeneratorWarmup();
  private final LoadedServers servers = new LoadedServers();
  private final Map<Path, Stage> stages = new HashMap<>();
  private final Map<String, Path> bodies = new LinkedHashMap<>();

  private Loads(RunContext context) {
    this.context = context;
  }

  /** The cases of a command line. With several queries, each of them at each URL is a contender. */
  public static List<CaseSpec> heats(List<String> urls, FlagValues flags, EngineOptions engine) {
    List<String> queries = flags.get(QUERY);
    int each = Math.max(1, queries.size());
    List<String> templates =
        urls.stream()
            .flatMap(
                url ->
                    each == 1
                        ? Stream.of(url)
                        : queries.stream()
                            .map(query -> urls.size() == 1 ? query : url + " " + query))
            .toList();
    return Grid.of(templates, engine.names, engine.parameters().combinations()).stream()
        .map(
            row ->
                row.heat(
                    cell -> {
                      ContenderHeader header =
                          new ContenderHeader(
                              cell.header().name(),
                              cell.fill(urls.get(cell.template() / each)),
                              cell.header().parameters());
                      return ContenderSpec.of(
                          header,
                          (each == 1
                                  ? flags
                                  : flags.with(QUERY, List.of(queries.get(cell.template() % each))))
                              .filled(header.parameters()));
                    }))
        .toList();
  }

  private static LoadOptions options(ContenderSpec entry) {
    return entry.flags().into(new LoadOptions());
  }

  /** How long one trial takes; NaN where that is up to the server. */
  public static double trialSeconds(ContenderSpec entry) {
    Pace pace = entry.checked(sample -> options(sample).pace());
    return pace.duration() == null
        ? Double.NaN
        : Quantities.seconds(pace.duration().plus(pace.warmup()));
  }

  public static Plan plan(List<CaseSpec> heats, EngineOptions engine, RunContext context) {
    StoppingRule rule = engine.rule(StoppingRule.LOAD);
    List<Pace> paces =
        CaseSpec.entriesOf(heats)
            .map(entry -> entry.checked(sample -> options(sample).pace()))
            .toList();
    Metric usual =
        paces.stream().anyMatch(Pace::burst)
            ? Figures.MAX
            : paces.stream().anyMatch(pace -> pace.rate() > 0) ? Figures.P99 : Figures.THROUGHPUT;
    // A metric that the user chose is never replaced: where it is thin, it gets no verdict.
    List<CaseSpec> thin =
        heats.stream().filter(heat -> engine.primary == null && isThin(usual, heat)).toList();
    boolean allThin = thin.size() == heats.size();
    boolean ownMetrics =
        CaseSpec.entriesOf(heats)
            .anyMatch(
                entry ->
                    entry.surroundings().changes()
                        || entry.hook("--conclude") != null
                        || entry.hook("--prepare") != null);
    String primary =
        engine.primary((allThin ? Figures.MEAN : usual).name(), Figures.NAMES, ownMetrics);
    Loads loads = new Loads(context);
    List<CaseRun> cases =
        heats.stream()
            .map(
                heat ->
                    loads.newCase(
                        heat,
                        thin.contains(heat) ? decidedByMean(heat, allThin) : heat.header(true)))
            .toList();
    Map<String, String> tools =
        Map.of(
            "netty",
            Jvm.libraryVersion("netty-transport").orElse("") + " on " + Words.of(Transport.BEST));
    return Plan.of(StudyHeader.LOAD, primary, 0, cases, rule, true).with(tools, loads.bodies);
  }

  private static boolean isThin(Metric metric, CaseSpec heat) {
    return heat.entries().stream()
        .map(entry -> entry.checked(sample -> options(sample).pace()))
        .anyMatch(pace -> Figures.isThin(metric.name(), pace.plannedRequests()));
  }

  private static CaseHeader decidedByMean(CaseSpec heat, boolean likeTheStudy) {
    return heat.header(true)
        .decidedBy(likeTheStudy ? null : Figures.MEAN.name())
        .with(
            CaveatCode.THIN_PERCENTILE.general(
                "A trial has under 10 requests beyond latency_p99, so latency_mean decides"
                    + " instead. Raise --duration until a trial has 1,000 requests."));
  }

  private CaseRun newCase(CaseSpec heat, CaseHeader header) {
    AtomicReference<@Nullable Reply> reference = new AtomicReference<>();
    List<Stage.Fixture> fixtures =
        heat.entries().stream().map(entry -> entry.checked(this::check)).toList();
    List<Contender> contenders = new ArrayList<>();
    for (ContenderSpec entry : heat.entries()) {
      Stage.Fixture fixture = fixtures.get(contenders.size());
      contenders.add(
          servers.watching(
              entry.contender(
                  stages.computeIfAbsent(entry.directory(), directory -> new Stage(context)),
                  fixture,
                  (filled, measuring) -> {
                    LoadOptions options = options(filled);
                    return new LoadContender(
                        request(filled, options),
                        options,
                        Expectations.of(options, reference),
                        fixture.hooks(),
                        measuring);
                  })));
    }
    return new CaseRun(
        header,
        contenders,
        heat.entries().stream().anyMatch(entry -> entry.checked(Loads::options).comparesOutput()),
        Stage.switchNotice(fixtures));
  }

  private static Request request(ContenderSpec entry, LoadOptions options) {
    LoadOptions.refuse(options.queries.size() > 1, "a contender has one query");
    return Requests.of(
        entry.header().subject(),
        options.queries.stream().findFirst().orElse(null),
        options,
        entry.directory());
  }

  /** Refuses now what would fail at the first trial, and books the generator's rehearsal. */
  private Stage.Fixture check(ContenderSpec entry) {
    LoadOptions options = options(entry);
    if (options.setup != null || entry.surroundings().changes()) {
      // These may be made along the way.
      options.body = options.bodyFile != null ? "sample" : options.body;
      options.bodyFile = null;
      options.caCertificates = null;
    } else if (options.bodyFile != null
        && Files.isRegularFile(entry.directory().resolve(options.bodyFile))) {
      bodies.put(options.bodyFile.toString(), entry.directory().resolve(options.bodyFile));
    }
    Quantities.percent("--max-errors", options.maxErrors);
    options.ownMetrics();
    Request request = request(entry, options);
    servers.add(request);
    requireRoom(options.pace().connections(), request.target());
    Expectations expected = Expectations.of(options, new AtomicReference<>());
    boolean mayStartLater =
        options.setup != null || options.prepare != null || entry.surroundings().hasServices();
    context.beforeMeasuring(
        () -> warmup.once(request, options.pace(), expected, mayStartLater, context));
    return new Stage.Fixture(options.setup, options.cleanup, Hooks.in(entry.directory(), context));
  }

  private static void requireRoom(int connections, Target target) {
    LoadOptions.refuse(
        connections > MOST_BLOCKING_CONNECTIONS && List.of("jdbc", "zmq").contains(target.scheme()),
        target.scheme() + " takes a thread for each connection, so its limit is 1,000");
    if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
        && system.getOpenFileDescriptorCount() + connections + SPARE_DESCRIPTORS
            > system.getMaxFileDescriptorCount()) {
      throw new BadInput(
          Amounts.grouped(connections)
              + " connections need more file descriptors than the client's limit of "
              + Amounts.grouped(system.getMaxFileDescriptorCount())
              + " allows; raise ulimit -n, or lower --connections");
    }
  }
}
