package dev.bakeoff.kind.function;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.engine.CaseRun;
import dev.bakeoff.engine.Contender;
import dev.bakeoff.harness.JmhBenchmark;
import dev.bakeoff.harness.JmhHarness;
import dev.bakeoff.harness.JmhWords;
import dev.bakeoff.harness.Project;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.plan.ContenderSpec;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.PreparedStudy;
import dev.bakeoff.plan.StagedCase;
import dev.bakeoff.plan.TrialContext;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Makes cases of JMH suites. Within one suite the benchmarks compete. Among several jars or
 * revisions, each benchmark is a case. Either way, each combination of {@code @Param}s is one.
 */
final class JmhPreparation {
  private static final String BENCHMARK = "benchmark";
  private static final String MODE = "jmh-mode";

  private final RunContext context;
  private final Map<String, String> tools = new LinkedHashMap<>();

  /** One benchmark of the staged case's contender at {@code suite}, with one set of parameters. */
  private record Entrant(int suite, JmhBenchmark benchmark) {}

  JmhPreparation(RunContext context) {
    this.context = context;
  }

  static Pattern pattern(ContenderSpec contender) {
    return JmhWords.pattern(contender.subject());
  }

  PreparedStudy prepare(List<StagedCase> cases) {
    List<CaseRun> runs = cases.stream().flatMap(staged -> expand(staged).stream()).toList();
    return new PreparedStudy(runs, tools, LoadedCode.of(cases, new Runtimes(context), context), 0);
  }

  private List<CaseRun> expand(StagedCase staged) {
    // The benchmarks are known only once the suites have been built.
    Optional<String> failure = staged.enterAllSetups();
    if (failure.isPresent()) {
      throw new BadInput(failure.get());
    }
    List<ContenderSpec> suites = staged.spec().contenders();
    List<Entrant> entrants = new ArrayList<>();
    for (int i = 0; i < suites.size(); i++) {
      for (JmhBenchmark benchmark : matching(suites.get(i))) {
        entrants.add(new Entrant(i, benchmark));
      }
    }
    Optional<String> followed = staged.followed().map(labels -> labels.get(BENCHMARK));
    boolean pairsByName =
        followed.isPresent()
            || (suites.size() > 1
                && suites.stream().map(ContenderSpec::subject).distinct().count() == 1);
    // Other commits may have other benchmarks, which must not change the followed one's name.
    UnaryOperator<String> shorten =
        followed.isPresent()
            ? name -> name.endsWith("." + followed.get()) ? followed.get() : name
            : shortener(entrants);
    // A single shot is timed cold, so it never competes with a benchmark that is timed warm.
    boolean modesDiffer =
        entrants.stream().map(entrant -> entrant.benchmark.singleShot()).distinct().count() > 1;
    Map<Map<String, String>, List<Entrant>> byCase = new LinkedHashMap<>();
    for (Entrant entrant : entrants) {
      Map<String, String> labels = new LinkedHashMap<>(staged.spec().parameters());
      if (pairsByName) {
        labels.put(BENCHMARK, shorten.apply(entrant.benchmark.method()));
      }
      if (modesDiffer) {
        labels.put(MODE, entrant.benchmark.singleShot() ? "single-shot" : "average");
      }
      // A parameter of the study's may have the same name, and the two must not merge cases.
      entrant
          .benchmark
          .chosen()
          .forEach(
              (name, value) -> labels.put(labels.containsKey(name) ? "@" + name : name, value));
      byCase.computeIfAbsent(labels, unused -> new ArrayList<>()).add(entrant);
    }
    List<CaseRun> runs = new ArrayList<>();
    byCase.forEach((labels, rivals) -> runs.add(toRun(staged, labels, rivals, shorten)));
    return pairsByName ? withoutUnpaired(runs, suites.size()) : runs;
  }

  private List<JmhBenchmark> matching(ContenderSpec suite) {
    FunctionSettings settings = new FunctionSettings(suite);
    settings.requireFiles();
    JmhHarness harness = harnessOf(suite, List.of());
    List<JmhBenchmark> all;
    try {
      all = harness.list(settings.classPath());
    } catch (BadInput e) {
      throw new BadInput(
          "--jmh " + suite.options().get(FunctionOptions.JMH) + ": " + e.getMessage());
    }
    tools.putAll(harness.versions());
    List<JmhBenchmark> matching =
        all.stream().filter(each -> pattern(suite).matcher(each.method()).find()).toList();
    if (matching.isEmpty()) {
      throw suite
          .place()
          .error(
              "no benchmark of "
                  + suite.name()
                  + " matches "
                  + suite.subject()
                  + "; it has "
                  + Text.cut(
                      all.stream().map(JmhBenchmark::method).distinct().collect(joining(", ")),
                      300));
    }
    return matching;
  }

  private JmhHarness harnessOf(ContenderSpec suite, List<String> words) {
    Options options = suite.options();
    return new JmhHarness(
        new Project(
            List.of(),
            words,
            List.of(),
            options.find(FunctionOptions.JAVA).map(java -> Map.of("java", java)).orElse(Map.of()),
            suite.directory(),
            new FunctionSettings(suite).environment(),
            options.orNull(FunctionOptions.TIMEOUT),
            context));
  }

  /** A trial is one fork, with this kind's options in JMH's own words. */
  private Contender contender(ContenderSpec suite, TrialContext trial, JmhBenchmark benchmark) {
    Options options = suite.options();
    List<String> words = new ArrayList<>();
    options
        .find(FunctionOptions.WARMUP)
        .map(time -> List.of("-wi", time.isZero() ? "0" : "1", "-w", time.toNanos() + "ns"))
        .ifPresent(words::addAll);
    options
        .find(FunctionOptions.DURATION)
        .map(time -> List.of("-i", "1", "-r", time.toNanos() + "ns"))
        .ifPresent(words::addAll);
    if (options.has(FunctionOptions.JVM_FLAG)) {
      // This option of JMH's takes the place of the benchmark's own, so those are given again.
      List<String> flags = new ArrayList<>(benchmark.appendedJvmFlags());
      flags.addAll(options.all(FunctionOptions.JVM_FLAG));
      words.addAll(JmhWords.jvmFlags("-jvmArgsAppend", flags));
    }
    JmhHarness harness = harnessOf(suite, words);
    return (round, turns) ->
        trial
            .hooks()
            .around(
                context,
                Map.of(),
                null,
                () -> {
                  trial.warmedUp().run();
                  return turns.isProfiled()
                      ? harness.profile(benchmark, round)
                      : harness.runInFull(benchmark);
                });
  }

  /** Drops the packages and the class from the names, as far as all have them in common. */
  private static UnaryOperator<String> shortener(List<Entrant> entrants) {
    String common = entrants.get(0).benchmark.method();
    for (Entrant entrant : entrants) {
      while (!common.isEmpty()
          && !(common.endsWith(".") && entrant.benchmark.method().startsWith(common))) {
        common = common.substring(0, common.length() - 1);
      }
    }
    int length = common.length();
    return name -> name.substring(length);
  }

  private CaseRun toRun(
      StagedCase staged,
      Map<String, String> labels,
      List<Entrant> rivals,
      UnaryOperator<String> shorten) {
    List<ContenderSpec> suites = staged.spec().contenders();
    List<ContenderHeader> headers = new ArrayList<>();
    List<Contender> contenders = new ArrayList<>();
    for (Entrant entrant : rivals) {
      ContenderSpec suite = suites.get(entrant.suite);
      String name = shorten.apply(entrant.benchmark.method());
      if (suites.size() > 1) {
        boolean alone = rivals.stream().filter(other -> other.suite == entrant.suite).count() == 1;
        name = alone ? suite.name() : suite.name() + ": " + name;
      }
      Map<String, String> parameters = new LinkedHashMap<>(suite.parameters());
      parameters.putAll(entrant.benchmark.chosen());
      headers.add(
          new ContenderHeader(
              name,
              entrant.benchmark.method(),
              parameters,
              staged.header().contenders().get(entrant.suite).settings()));
      contenders.add(
          staged
              .toRun((spec, trial) -> contender(spec, trial, entrant.benchmark))
              .contenders()
              .get(entrant.suite));
    }
    CaseHeader usual = staged.header();
    CaseHeader header = new CaseHeader(labels, headers, usual.interleaved(), usual.caveats());
    return new CaseRun(header, contenders, null)
        .with(staged.slicing(pilots -> Optional.of("a JMH fork runs by itself"), false));
  }

  /** A benchmark that some of the suites lack cannot be compared, so it is named and left out. */
  private List<CaseRun> withoutUnpaired(List<CaseRun> runs, int suites) {
    List<CaseRun> paired =
        new ArrayList<>(runs.stream().filter(run -> run.contenders().size() == suites).toList());
    if (paired.isEmpty()) {
      throw new BadInput("--jmh: no benchmark that matches is in all of the suites");
    }
    if (paired.size() < runs.size()) {
      String message =
          "Not every suite has these, so they are left out: "
              + runs.stream()
                  .filter(run -> run.contenders().size() < suites)
                  .map(run -> run.header().label())
                  .collect(joining("; "))
              + ".";
      context.notice(message);
      paired.set(
          0,
          paired
              .get(0)
              .with(paired.get(0).header().with(CaveatCode.UNPAIRED_BENCHMARK.general(message))));
    }
    return paired;
  }
}
