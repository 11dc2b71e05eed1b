package dev.bakeoff.kind.function;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.engine.Turns;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.kind.function.tasks.FunctionTasks;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialContext;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.Sink;
import dev.bakeoff.process.Tail;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.CallMetrics;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One JMH benchmark with one set of parameters. A trial is one fork. */
record JmhContender(
    FunctionSettings settings,
    TrialContext trial,
    FunctionTasks.Benchmark benchmark,
    Map<String, String> parameters)
    implements Contender {
  /** JMH's own defaults take 100 s for a fork, which would leave no time for rounds. */
  private static final List<String> USUAL_WARMUP = List.of("-w", "600ms");

  private static final List<String> USUAL_DURATION = List.of("-r", "300ms");

  @Override
  public Outcome measure(int round, Turns turns) {
    return trial.hooks().around(trial.context(), Map.of(), null, this::fork);
  }

  private Outcome fork() {
    Path results = trial.context().scratch("jmh.json");
    Path log = trial.context().scratch("jmh.log");
    try {
      Tail errors = new Tail();
      trial.warmedUp().run();
      Exit exit =
          trial
              .context()
              .launcher()
              .measure(
                  new Launch(
                      words(results),
                      settings.spec().directory(),
                      settings.environment(),
                      null,
                      new Sink.ToFile(log),
                      new Sink.Piped(errors),
                      settings.options().orNull(FunctionOptions.TIMEOUT),
                      false));
      return exit.succeeded()
          ? read(Json.parse(Files.readString(results)))
          : Outcome.failed(explain(exit, log, errors));
    } catch (IOException e) {
      return Outcome.failed("could not run JMH: " + BadInput.explain(e));
    } finally {
      results.toFile().delete();
      log.toFile().delete();
    }
  }

  private List<String> words(Path results) {
    Options options = settings.options();
    List<String> words =
        new ArrayList<>(
            List.of(
                settings.program(),
                "-cp",
                String.join(File.pathSeparator, settings.classPath()),
                "org.openjdk.jmh.Main",
                "^" + Pattern.quote(benchmark.name()) + "$"));
    words.addAll(List.of("-f", "1", "-wf", "0", "-foe", "true", "-prof", "gc", "-tu", "ns"));
    words.addAll(
        List.of(
            "-bm",
            benchmark.singleShot() ? "ss" : "avgt",
            "-rf",
            "json",
            "-rff",
            results.toString()));
    if (!benchmark.singleShot()) {
      // In timed iterations a batch only divides the count of calls, and rounds it down.
      words.addAll(List.of("-bs", "1", "-wbs", "1"));
      // This option takes the place of the benchmark's own, which follow so that they still win.
      Stream.concat(SteadyHeap.flags().stream(), benchmark.prependedJvmFlags().stream())
          .forEach(flag -> words.add("-jvmArgsPrepend=" + flag));
    }
    words.addAll(
        options
            .find(FunctionOptions.WARMUP)
            .map(
                time ->
                    List.of("-wi", time.isZero() ? "0" : "1", "-w", time.toNanos() / 1000 + "us"))
            .orElse(benchmark.setsWarmup() ? List.of() : USUAL_WARMUP));
    words.addAll(
        options
            .find(FunctionOptions.DURATION)
            .map(time -> List.of("-i", "1", "-r", time.toNanos() / 1000 + "us"))
            .orElse(benchmark.setsDuration() ? List.of() : USUAL_DURATION));
    parameters.forEach((name, value) -> words.add("-p=" + name + "=" + value));
    if (options.has(FunctionOptions.JVM_FLAG)) {
      // This option of JMH's takes the place of the benchmark's own, so those are given again.
      Stream.concat(
              benchmark.appendedJvmFlags().stream(), options.all(FunctionOptions.JVM_FLAG).stream())
          .forEach(flag -> words.add("-jvmArgsAppend=" + flag));
    }
    return words;
  }

  private Outcome read(Node results) {
    if (results.items().size() != 1) {
      return Outcome.failed("JMH gave " + results.items().size() + " results instead of one");
    }
    Node result = results.items().get(0);
    double allocated =
        result.get("secondaryMetrics").members().stream()
            .filter(metric -> metric.key().endsWith("gc.alloc.rate.norm"))
            .mapToDouble(metric -> metric.get("score").numberOr(Double.NaN))
            .findFirst()
            .orElse(Double.NaN);
    double batch = result.get("measurementBatchSize").numberOr(1);
    double seconds = result.get("primaryMetric").get("score").number() / 1e9 / batch;
    // JMH counts what it allocates itself, which in a single shot is most of the figure.
    return CallMetrics.judged(
        CallMetrics.of(seconds, Double.NaN, benchmark.singleShot() ? Double.NaN : allocated, 0), 0);
  }

  /**
   * JMH prints a benchmark's exception after the word "failure", and its own troubles as errors.
   */
  private static String explain(Exit exit, Path log, Tail errors) throws IOException {
    List<String> thrown;
    try (Stream<String> lines = Files.lines(log, StandardCharsets.ISO_8859_1)) {
      thrown =
          lines
              .dropWhile(line -> !line.contains("<failure>"))
              .skip(1)
              .filter(line -> !line.isBlank())
              .takeWhile(line -> !line.contains("jmh_generated"))
              .limit(10)
              .map(String::strip)
              .toList();
    }
    if (!thrown.isEmpty()) {
      return String.join("\n", thrown);
    }
    String cause = "JMH failed: " + exit.describe();
    return Files.size(log) == 0 ? errors.after(cause) : Tail.of(log).after(cause);
  }
}
