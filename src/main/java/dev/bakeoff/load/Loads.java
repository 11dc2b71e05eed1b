package dev.bakeoff.load;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.bakeoff.engine.Case;
import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.EngineOptions;
import dev.bakeoff.engine.Entry;
import dev.bakeoff.engine.FlagValues;
import dev.bakeoff.engine.Grid;
import dev.bakeoff.engine.Heat;
import dev.bakeoff.engine.Plan;
import dev.bakeoff.engine.StoppingRule;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.load.driver.Target;
import dev.bakeoff.load.driver.Transport;
import dev.bakeoff.model.Amounts;
import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Lineup;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Quantities;
import dev.bakeoff.model.Question;
import dev.bakeoff.model.Words;
import dev.bakeoff.process.Hooks;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.Rig;
import dev.bakeoff.process.Shell;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans a study of servers. */
public final class Loads {
  private static final String QUERY = "--query";
  private static final int SPARE_DESCRIPTORS = 64;
  private static final int MOST_BLOCKING_CONNECTIONS = 1000;

  private final Rig rig;
  private final Rehearsal rehearsal = new Rehearsal();

  private Loads(Rig rig) {
    this.rig = rig;
  }

  /** The cases of a command line. With several queries, each of them at each URL is a contender. */
  public static List<Heat> heats(List<String> urls, FlagValues flags, EngineOptions engine) {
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
                new Heat(
                    row.parameters(),
                    row.cells().stream()
                        .map(
                            cell -> {
                              Lineup.Entrant entrant =
                                  new Lineup.Entrant(
                                      cell.entrant().name(),
                                      cell.fill(urls.get(cell.template() / each)),
                                      cell.entrant().parameters());
                              FlagValues own =
                                  each == 1
                                      ? flags
                                      : flags.with(
                                          QUERY, List.of(queries.get(cell.template() % each)));
                              return new Entry(
                                  entrant, own.filled(entrant.parameters()), Path.of(""));
                            })
                        .toList()))
        .toList();
  }

  public static Plan plan(List<Heat> heats, EngineOptions engine, Rig rig) {
    StoppingRule rule = engine.rule(StoppingRule.LOAD);
    List<LoadOptions> all =
        heats.stream()
            .flatMap(heat -> heat.entries().stream())
            .map(entry -> entry.flags().into(new LoadOptions()))
            .toList();
    List<Pace> paces = all.stream().map(LoadOptions::pace).toList();
    Metric usual =
        paces.stream().anyMatch(Pace::burst)
            ? Figures.MAX
            : paces.stream().anyMatch(pace -> pace.rate() > 0) ? Figures.P99 : Figures.THROUGHPUT;
    boolean tooFew =
        engine.primary == null
            && paces.stream()
                .anyMatch(pace -> Figures.isThin(usual.name(), pace.plannedRequests()));
    String primary =
        engine.primary(
            (tooFew ? Figures.MEAN : usual).name(),
            Figures.NAMES,
            all.stream().anyMatch(options -> options.conclude != null || options.prepare != null));
    Loads loads = new Loads(rig);
    List<Case> cases = new ArrayList<>();
    for (Heat heat : heats) {
      AtomicReference<Expectations.@Nullable Model> reference = new AtomicReference<>();
      Lineup lineup =
          !tooFew
              ? heat.lineup(true)
              : heat.lineup(true)
                  .with(
                      Caveat.general(
                          Caveat.THIN_PERCENTILE,
                          "A trial has under 10 requests beyond latency_p99, so latency_mean"
                              + " decides instead. Raise --duration until a trial has 1,000"
                              + " requests."));
      cases.add(
          new Case(
              lineup,
              heat.entries().stream().map(entry -> loads.contender(entry, reference)).toList(),
              all.stream().anyMatch(options -> options.sameOutput),
              null));
    }
    Map<String, Path> bodies = new LinkedHashMap<>();
    all.stream()
        .map(options -> options.bodyFile)
        .filter(Objects::nonNull)
        .forEach(
            file ->
                bodies.put(
                    file.toString(), heats.get(0).entries().get(0).directory().resolve(file)));
    bodies.values().removeIf(file -> !Files.isRegularFile(file));
    Map<String, String> tools =
        Map.of(
            "netty",
            Jvm.libraryVersion("netty-transport").orElse("") + " on " + Words.of(Transport.BEST));
    return new Plan(
        new Question(
            Question.LOAD,
            null,
            primary,
            rule.margin(),
            0,
            cases.stream().map(Case::lineup).toList()),
        cases,
        rule,
        tools,
        bodies,
        false);
  }

  private Contender contender(
      Entry entry, AtomicReference<Expectations.@Nullable Model> reference) {
    LoadOptions options = entry.flags().into(new LoadOptions());
    LoadOptions.refuse(options.queries.size() > 1, "a contender has one query");
    Quantities.percent("--max-errors", options.maxErrors);
    Request request =
        Requests.of(
            entry.entrant().subject(),
            options.queries.stream().findFirst().orElse(null),
            options,
            entry.directory());
    requireRoom(options.pace().connections(), request.target());
    Expectations expected = Expectations.of(options, reference);
    Contender contender =
        new LoadContender(
            request,
            options,
            expected,
            new Hooks(rig, Shell.DEFAULT, entry.directory(), Map.of(), false));
    rig.beforeMeasuring(() -> rehearsal.once(request, options.pace(), expected, rig));
    return contender;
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
