package dev.bakeoff.harness;

import dev.bakeoff.harness.JmhBenchmark.Iterations;
import dev.bakeoff.importer.JmhImport;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.io.Resources;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.profile.JmhFork;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import dev.bakeoff.worker.CallMetrics;
import dev.bakeoff.worker.SteadyHeap;
import dev.bakeoff.worker.WorkerClient;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * JMH, for suites and for {@code functions --jmh}. A trial is one fork. In a suite, the long run
 * has the benchmark's own warm-up, and a shorter trial has the same share of it.
 */
public final class JmhHarness implements Harness {
  /** Where JMH's archetype builds its jar. */
  private static final String USUAL_JAR = "target/benchmarks.jar";

  private static final double TRIAL_SECONDS = 0.3;

  /**
   * Forks differ far more than the iterations of one do, so more time is better spent on rounds.
   */
  private static final double MOST_MEASURED_SECONDS = 1.5;

  /** A fork's start and warm-up take seconds, so it is sampled for longer than other trials. */
  private static final double PROFILED_SECONDS = 1.2;

  private static final double PROFILED_WARMUP_SECONDS = 2;
  private static final double MOST_WARMUP_SECONDS = 10;
  private static final Pattern VERSION = Pattern.compile("java\\.runtime\\.version = (\\S+)");

  private final Project project;
  private final JmhWords words;
  private final String java;
  private final Map<String, JmhBenchmark> byName = new LinkedHashMap<>();

  /** Each target is a class path, which is usually one jar. */
  public JmhHarness(Project project) {
    this.project = project;
    words = new JmhWords(project.words());
    java = Jvm.program(project.program("java"), project.directory());
  }

  @Override
  public Style style() {
    return Style.WHOLE;
  }

  @Override
  public Listing build() {
    project.require(java, "install a JDK, and name it with --java");
    List<String> targets = project.targets().isEmpty() ? List.of(USUAL_JAR) : project.targets();
    Map<String, String> broken = new LinkedHashMap<>();
    List<JmhBenchmark> all = new ArrayList<>();
    List<String> parts = new ArrayList<>();
    for (String target : targets) {
      // A path may differ between contenders, and a part's name must not.
      String part = targets.size() == 1 ? Listing.WHOLE : "target " + (targets.indexOf(target) + 1);
      try {
        for (JmhBenchmark benchmark : list(classPathOf(target))) {
          all.add(benchmark);
          parts.add(part);
        }
      } catch (BadInput e) {
        broken.put(part, target + ": " + e.getMessage());
      }
    }
    List<String> names =
        Names.distinct(
            all.stream().map(each -> JmhImport.nameOf(each.method(), each.parameters())).toList());
    List<Benchmark> benchmarks = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      byName.put(names.get(i), all.get(i));
      benchmarks.add(new Benchmark(names.get(i), parts.get(i), all.get(i).method()));
    }
    return new Listing(benchmarks, broken, broken.isEmpty() ? words.unmatchedBy(all) : List.of());
  }

  private List<String> classPathOf(String target) {
    Path inModule = project.directory().resolve(target).resolve(USUAL_JAR).toAbsolutePath();
    List<String> entries =
        Files.exists(inModule)
            ? List.of(inModule.toString())
            : Jvm.classPathOf(target, project.directory());
    if (!entries.stream().map(Path::of).allMatch(Files::exists)) {
      throw new BadInput("no such file or folder; build it first, or with --setup");
    }
    return entries;
  }

  /** Throws {@link BadInput} if this class path is no JMH suite. */
  public List<JmhBenchmark> list(List<String> classPath) {
    return JmhList.of(classPath, words);
  }

  @Override
  public Map<String, String> versions() {
    List<String> command = List.of(java, "-XshowSettings:properties", "-version");
    Matcher version = VERSION.matcher(project.build(command, Map.of()).errors());
    return version.find()
        ? Map.of(project.program("java").orElse("java"), "java " + version.group(1))
        : Map.of();
  }

  @Override
  public List<Path> files() {
    return byName.values().stream()
        .flatMap(benchmark -> benchmark.classPath().stream())
        .distinct()
        .map(Path::of)
        .filter(Files::isRegularFile)
        .toList();
  }

  @Override
  public double trialSeconds() {
    return TRIAL_SECONDS;
  }

  @Override
  public double longRunSeconds(Benchmark benchmark, double usual) {
    JmhBenchmark own = find(benchmark);
    // Where all forks are alike, there is no shorter one to try.
    return own.singleShot() || words.measured(own).isPresent()
        ? TRIAL_SECONDS
        : Math.max(TRIAL_SECONDS, Math.min(MOST_MEASURED_SECONDS, own.measured().seconds()));
  }

  private JmhBenchmark find(Benchmark benchmark) {
    return Objects.requireNonNull(byName.get(benchmark.name()));
  }

  @Override
  public Outcome run(Benchmark benchmark, Attempt attempt) {
    JmhBenchmark own = find(benchmark);
    Iterations warmup = own.warmup();
    Iterations measured = own.measured();
    if (!own.singleShot()) {
      double seconds = attempt.length().seconds();
      // A profiled trial is lengthened for its samples' sake, which needs no longer a warm-up.
      double timed = attempt.isProfiled() && seconds <= 2 * TRIAL_SECONDS ? 0 : seconds;
      double share = Math.min(1, Math.max(TRIAL_SECONDS, timed) / longRunSeconds(benchmark, 0));
      warmup = warmup.cutTo(share * Math.min(MOST_WARMUP_SECONDS, warmup.seconds()));
      // Only --duration makes a fork measure for longer than its annotations say.
      measured =
          measured.lasting(
              seconds > TRIAL_SECONDS ? seconds : Math.min(seconds, measured.seconds()));
    }
    warmup = words.warmup(own).orElse(warmup);
    measured = words.measured(own).orElse(measured);
    Map<String, String> variables = new HashMap<>(Jvm.ENVIRONMENT);
    variables.putAll(project.environment());
    // The timeout is there to find a hang, so the time that a fork is told to take comes on top.
    Project patient =
        project.withMoreTime(
            Duration.ofMillis((long) (1e3 * (warmup.seconds() + measured.seconds()))));
    if (attempt.isProfiled()) {
      return profile(
          own,
          warmup,
          measured,
          attempt.round(),
          (command, more) -> {
            variables.putAll(more);
            return attempt.launch(patient, command, project.directory(), variables);
          });
    }
    return fork(
        own,
        List.of(),
        timing(warmup, measured),
        command -> attempt.launch(patient, command, project.directory(), variables));
  }

  /** Samples a fork of a benchmark that is timed in full. That would leave time for few rounds. */
  public Outcome profile(JmhBenchmark benchmark, int round) {
    Iterations warmup = benchmark.warmup();
    Iterations measured = words.measured(benchmark).orElse(benchmark.measured());
    boolean whole = benchmark.singleShot();
    Project patient = project.withMoreTime(Duration.ofSeconds((long) Math.ceil(PROFILED_SECONDS)));
    return profile(
        benchmark,
        words.warmup(benchmark).orElse(whole ? warmup : warmup.cutTo(PROFILED_WARMUP_SECONDS)),
        whole ? measured : measured.lasting(PROFILED_SECONDS),
        round,
        (command, variables) -> patient.run(command, project.directory(), variables));
  }

  private Outcome profile(
      JmhBenchmark benchmark,
      Iterations warmup,
      Iterations least,
      int round,
      BiFunction<List<String>, Map<String, String>, Ran> launch) {
    Iterations measured =
        benchmark.singleShot() ? least : least.lasting(Math.max(PROFILED_SECONDS, least.seconds()));
    try (JmhFork sampled = new JmhFork(project.context(), round)) {
      if (sampled.problem().isPresent()) {
        return Outcome.failed(sampled.problem().get());
      }
      Outcome outcome =
          fork(
              benchmark,
              List.of(sampled.jvmFlag()),
              timing(warmup, measured),
              command -> launch.apply(command, sampled.variables()));
      return outcome.ok()
          ? sampled.addTo(outcome, secondsOf(measured, benchmark, outcome))
          : outcome;
    }
  }

  /** How long these iterations took. Each goes on to the end of its last call. */
  private static double secondsOf(Iterations measured, JmhBenchmark benchmark, Outcome outcome) {
    double call = outcome.values().getOrDefault(CallMetrics.CALL_TIME, 0.0);
    if (benchmark.singleShot()) {
      return measured.count() * call;
    }
    return call > 0
        ? measured.count() * Math.ceil(measured.secondsEach() / call) * call
        : measured.seconds();
  }

  /** Runs a fork that is as long as the words or else the annotations say. */
  public Outcome runInFull(JmhBenchmark benchmark) {
    return fork(
        benchmark,
        List.of(),
        timing(
            words.warmup(benchmark).orElse(benchmark.warmup()),
            words.measured(benchmark).orElse(benchmark.measured())),
        command -> project.run(command, project.directory(), Map.of()));
  }

  private static List<String> timing(Iterations warmup, Iterations measured) {
    return Stream.concat(warmup.words("-wi", "-w").stream(), measured.words("-i", "-r").stream())
        .toList();
  }

  private Outcome fork(
      JmhBenchmark benchmark,
      List<String> agents,
      List<String> timing,
      Function<List<String>, Ran> launch) {
    Path results = project.context().scratch("jmh.json");
    List<String> command = command(benchmark, agents);
    command.addAll(timing);
    command.addAll(List.of("-rf", "json", "-rff", results.toString()));
    try {
      Ran ran = launch.apply(command);
      return ran.succeeded()
          ? read(Json.parse(Files.readString(results)))
          : Outcome.failed(explain(ran));
    } catch (IOException e) {
      return Outcome.failed("JMH left no results: " + BadInput.explain(e));
    } catch (BadInput e) {
      return Outcome.failed("JMH's results cannot be read: " + e.getMessage());
    } finally {
      Folders.delete(results);
    }
  }

  private List<String> command(JmhBenchmark benchmark, List<String> agents) {
    // JMH's lock would fail a benchmark because some other JMH runs on this machine.
    List<String> command = new ArrayList<>(List.of(java, "-Djmh.ignoreLock=true", "-cp"));
    command.add(String.join(File.pathSeparator, benchmark.classPath()));
    command.add(
        benchmark.chosen().values().stream().anyMatch(value -> value.contains(","))
            ? new WorkerClient(project.context())
                .writeScratch("Jmh.java", Resources.text(getClass(), "JmhWithCommas.java"))
                .toString()
            : "org.openjdk.jmh.Main");
    command.add("^" + Pattern.quote(benchmark.method()) + "$");
    benchmark.chosen().forEach((name, value) -> command.add("-p=" + name + "=" + value));
    command.addAll(List.of("-f", "1", "-wf", "0", "-foe", "true", "-prof", "gc", "-tu", "ns"));
    // In timed iterations a batch only divides the count of calls, and rounds it down.
    command.addAll(
        benchmark.singleShot()
            ? List.of("-bm", "ss")
            : List.of("-bm", "avgt", "-bs", "1", "-wbs", "1"));
    // This option takes the place of the benchmark's own, which follow so that they still win.
    List<String> flags = new ArrayList<>(benchmark.singleShot() ? List.of() : SteadyHeap.flags());
    flags.addAll(agents);
    flags.addAll(words.prependedJvmFlags(benchmark));
    command.addAll(JmhWords.jvmFlags("-jvmArgsPrepend", flags));
    command.addAll(words.passed());
    return command;
  }

  static Outcome read(Node results) {
    if (results.items().size() != 1) {
      return Outcome.failed("JMH gave " + results.items().size() + " results instead of one");
    }
    Map<Metric, Double> own = JmhImport.means(results.items().get(0));
    Map<String, Double> figures = new HashMap<>();
    own.forEach((metric, value) -> figures.put(metric.name(), value));
    Outcome outcome =
        CallMetrics.of(
            Objects.requireNonNull(figures.get("time")),
            Double.NaN,
            figures.getOrDefault("gc.alloc.rate.norm", Double.NaN),
            0);
    // The profiler's other figures tell more of the trial's length than of a call.
    own.keySet()
        .removeIf(
            metric ->
                metric.name().matches("time|gc\\..*") || CallMetrics.NAMES.contains(metric.name()));
    return CallMetrics.judged(outcome.withValues(own), 0);
  }

  /** JMH prints a benchmark's exception after the word "failure", and a dead fork's last lines. */
  private static String explain(Ran ran) {
    List<String> thrown =
        ran.output()
            .lines()
            .dropWhile(line -> !line.contains("<failure>") && !line.contains("<forked VM failed"))
            .filter(line -> !line.isBlank() && !line.matches(".*<failure>|</?std(out|err).*>"))
            .takeWhile(line -> !line.contains("jmh_generated"))
            .limit(10)
            .map(String::strip)
            .toList();
    return thrown.isEmpty() ? ran.failure("JMH") : String.join("\n", thrown);
  }
}
