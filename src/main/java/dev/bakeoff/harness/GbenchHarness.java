package dev.bakeoff.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.importer.NativeTrials;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import dev.bakeoff.worker.CallMetrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Google Benchmark. The project's own setup builds the programs, which run where they lie. */
final class GbenchHarness implements Harness {
  private static final Set<String> OUR_FLAGS =
      Set.of(
          "--help",
          "--benchmark_list_tests",
          "--benchmark_dry_run",
          "--benchmark_enable_random_interleaving",
          "--benchmark_format",
          "--benchmark_out",
          "--benchmark_out_format");

  /** The description of the machine, which would crowd out a failure's own message. */
  private static final Pattern PREAMBLE =
      Pattern.compile(
          ".*\nRunning .*\nRun on .*\n((CPU Caches:|  L\\d|Load Average:|\\*{3}WARN).*\n)*");

  private final Project project;
  private final NativeProfiles profiles;
  private final Map<Path, String> samplerOptions = new HashMap<>();
  private final Map<String, Program> programs = new LinkedHashMap<>();

  /**
   * A program that has been listed.
   *
   * @param takesCounts whether it can run a fixed count of iterations, which came with version 1.8
   */
  private record Program(Path file, List<String> ids, List<String> names, boolean takesCounts) {}

  GbenchHarness(Project project) {
    this.project = project;
    profiles = new NativeProfiles(project);
    if (project.targets().isEmpty()) {
      throw new BadInput(
          "gbench needs the built programs, or their folder, as in: bakeoff suite gbench"
              + " build/bench --setup 'cmake -B build && cmake --build build'");
    }
    for (String word : project.words()) {
      if (OUR_FLAGS.contains(word.replaceFirst("=.*", ""))) {
        throw new BadInput(
            word + " cannot go to gbench, since Bakeoff lists, orders and reads the benchmarks");
      }
    }
  }

  @Override
  public Style style() {
    return Style.PINNED;
  }

  @Override
  public double trialSeconds() {
    return NativePrograms.TRIAL_SECONDS;
  }

  @Override
  public Layouts layouts() {
    return Layouts.ONE;
  }

  @Override
  public List<Path> files() {
    return programs.values().stream().map(Program::file).toList();
  }

  @Override
  public Listing build() {
    programs.clear();
    GbenchTargets targets = new GbenchTargets(project);
    Map<String, String> broken = new LinkedHashMap<>();
    List<Benchmark> benchmarks = new ArrayList<>();
    targets.byName().forEach((part, file) -> benchmarks.addAll(list(part, file, broken)));
    return new Listing(
        NativePrograms.toldApart(benchmarks),
        broken,
        targets.without(part -> broken.containsKey(part) || programs.containsKey(part)));
  }

  private List<Benchmark> list(String part, Path file, Map<String, String> broken) {
    // A list of nothing shows what else the program prints, and whether it is Google Benchmark's.
    Ran none = list(file, "--benchmark_filter=^$");
    Ran all = none.succeeded() ? list(file) : none;
    if (!all.succeeded()) {
      broken.put(part, all.failure("listing " + part));
      return List.of();
    }
    if (!(none.output() + none.errors()).contains("Failed to match any benchmarks")) {
      broken.put(part, part + " does not take Google Benchmark's flags");
      return List.of();
    }
    List<String> ids = withoutBanner(all.output(), none.output());
    if (ids.isEmpty()) {
      return List.of();
    }
    Ran counted = list(file, "--benchmark_min_time=1x");
    boolean takesCounts =
        counted.succeeded() && !counted.errors().contains("--benchmark_min_time is expected");
    List<String> names = Names.distinct(ids);
    programs.put(part, new Program(file, ids, names, takesCounts));
    List<Benchmark> benchmarks = new ArrayList<>();
    for (int i = 0; i < ids.size(); i++) {
      benchmarks.add(new Benchmark(names.get(i), part, ids.get(i)));
    }
    return benchmarks;
  }

  /** A banner's numbers, such as a seed or the time, may differ from run to run. */
  private static List<String> withoutBanner(String listing, String banner) {
    List<String> lines = new ArrayList<>(listing.lines().toList());
    for (String line : banner.lines().toList()) {
      if (!lines.remove(line)) {
        String form = line.replaceAll("\\d+", "0");
        lines.stream()
            .filter(each -> each.replaceAll("\\d+", "0").equals(form))
            .findFirst()
            .ifPresent(lines::remove);
      }
    }
    return lines;
  }

  private Ran list(Path file, String... flags) {
    List<String> command = new ArrayList<>(List.of(file.toString()));
    command.addAll(project.words());
    command.addAll(List.of(flags));
    command.add("--benchmark_list_tests=true");
    command.addAll(writingTo(project.context().scratch("list")));
    return project.run(command, project.directory(), Map.of());
  }

  /** Flags beat the user's variables. Even a listing would empty the file in BENCHMARK_OUT. */
  private static List<String> writingTo(Path results) {
    return List.of(
        "--benchmark_format=console", "--benchmark_out_format=json", "--benchmark_out=" + results);
  }

  @Override
  public Outcome run(Benchmark benchmark, Attempt attempt) {
    Program program = requireNonNull(programs.get(benchmark.part()));
    if (!attempt.isProfiled()) {
      return run(program, benchmark, attempt, UnaryOperator.identity()).outcome();
    }
    return profiles.profile(
        benchmark,
        attempt,
        samplerOptions.computeIfAbsent(program.file, GbenchProfiles::options),
        sampled -> run(program, benchmark, attempt, sampled),
        GbenchProfiles::timedPart);
  }

  private NativeProfiles.Run run(
      Program program,
      Benchmark benchmark,
      Attempt attempt,
      UnaryOperator<Map<String, String>> sampled) {
    Attempt.Length length = attempt.length();
    Path results = project.context().scratch("results.json");
    List<String> command = new ArrayList<>(List.of(program.file.toString()));
    command.add("--benchmark_repetitions=1");
    command.add(
        "--benchmark_min_time="
            + (program.takesCounts && length.calls() > 0
                ? length.calls() + "x"
                : NativePrograms.seconds(length.seconds()) + (program.takesCounts ? "s" : "")));
    // The last of two equal flags counts, so the user's times beat ours.
    command.addAll(project.words());
    command.add("--benchmark_list_tests=false");
    command.add("--benchmark_filter=^" + NativePrograms.quoted(benchmark.id()) + "$");
    command.addAll(writingTo(results));
    try {
      Ran ran =
          attempt.launch(
              project, command, project.directory(), sampled.apply(variables(benchmark, length)));
      return ran.succeeded()
          ? read(ran, results, program, benchmark)
          : NativeProfiles.Run.failed(withoutPreamble(ran).failure("the benchmark"));
    } finally {
      Folders.delete(results);
    }
  }

  private static Ran withoutPreamble(Ran ran) {
    return new Ran(ran.exit(), ran.output(), PREAMBLE.matcher(ran.errors()).replaceFirst(""));
  }

  /** These are variables since a version that lacks one ignores it, but would refuse the flag. */
  private static Map<String, String> variables(Benchmark benchmark, Attempt.Length length) {
    Map<String, String> variables = new HashMap<>();
    variables.put("BENCHMARK_DRY_RUN", "false");
    variables.put("BENCHMARK_ENABLE_RANDOM_INTERLEAVING", "false");
    // Warming would run more iterations than the code has fixed, and may have data for.
    if (length.warm() && !benchmark.id().contains("/iterations:")) {
      // It goes on in whole batches until the time is passed, so half of it gives one batch.
      variables.put("BENCHMARK_MIN_WARMUP_TIME", NativePrograms.seconds(length.seconds() / 2));
    }
    return variables;
  }

  /** No filter tells apart benchmarks of one name, so all of them run, in the listed order. */
  private static NativeProfiles.Run read(
      Ran ran, Path results, Program program, Benchmark benchmark) {
    List<Outcome> outcomes;
    double timedSeconds;
    try {
      String json = new String(Files.readAllBytes(results), UTF_8);
      outcomes =
          json.isBlank() ? List.of() : NativeTrials.ofGoogleBenchmark(json, CallMetrics.CALL_TIME);
      timedSeconds = json.isBlank() ? 0 : NativeTrials.timedSecondsOfGoogleBenchmark(json);
    } catch (IOException e) {
      return NativeProfiles.Run.failed("the program wrote nothing to --benchmark_out");
    } catch (BadInput e) {
      return NativeProfiles.Run.failed("the program's results cannot be read: " + e.getMessage());
    }
    int expected = Collections.frequency(program.ids, benchmark.id());
    if (outcomes.size() != expected) {
      return NativeProfiles.Run.failed(
          "the program gave " + outcomes.size() + " results for this name, and not " + expected);
    }
    int place = expected == 1 ? 0 : program.names.indexOf(NativePrograms.ownName(benchmark));
    Outcome outcome =
        outcomes.get(Collections.frequency(program.ids.subList(0, place), benchmark.id()));
    return new NativeProfiles.Run(outcome, ran.exit(), timedSeconds);
  }
}
