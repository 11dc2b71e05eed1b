package dev.bakeoff.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.importer.NativeTrials;
import dev.bakeoff.importer.NativeTrials.Titled;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import dev.bakeoff.worker.CallMetrics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rust's criterion. Cargo builds the bench targets, and a trial is one process of one of them. */
final class CriterionHarness implements Harness {
  private static final Pattern LISTED = Pattern.compile("(?m)^(.*): bench(?:mark)?$");

  /** Criterion cuts a title at 100 bytes, at a character's start, and numbers a repeated one. */
  private static final Pattern ALTERED = Pattern.compile("(.*?)(\\.\\.\\.)?( #\\d+)?");

  /** A backtrace's frames, and criterion's remarks on plots, would crowd out a panic's message. */
  private static final Pattern CHATTER =
      Pattern.compile(
          "(?m)^(stack backtrace:| +\\d+: | +at |WARNING: HTML report|This feature is being moved"
              + "|Gnuplot not found).*$");

  private static final int SHORTEST_CUT = 97;
  private static final Pattern PRINTED_UNIT = Pattern.compile("time:   \\[\\S+ +(\\S+) ");
  private static final Set<String> TIME_UNITS = Set.of("ps", "ns", "us", "µs", "ms", "s");

  private final Project project;
  private final CriterionWords words;
  private final CargoBuild cargo;
  private final CriterionProfiles profiles;

  /** By part, the title that criterion gives each benchmark's name. */
  private final Map<String, Map<String, String>> titles = new HashMap<>();

  /** The parts whose criterion is too old for fractions of a second. */
  private final Set<String> wholeSeconds = new HashSet<>();

  private boolean relinks;

  CriterionHarness(Project project) {
    this.project = project;
    profiles = new CriterionProfiles(project);
    words = new CriterionWords(project.words());
    cargo = new CargoBuild(project);
  }

  @Override
  public Style style() {
    return Style.PINNED;
  }

  @Override
  public double trialSeconds() {
    return wholeSeconds.isEmpty() ? NativePrograms.TRIAL_SECONDS : 1;
  }

  @Override
  public Layouts layouts() {
    return relinks ? Layouts.MANY : Layouts.ONE;
  }

  @Override
  public Optional<String> layOut(Benchmark benchmark, int layout) {
    return relinks ? program(benchmark.part()).layOut(layout) : Optional.empty();
  }

  @Override
  public Map<String, String> versions() {
    Ran ran = project.build(List.of("rustc", "--version"), Map.of());
    return ran.succeeded() ? Map.of("rustc", ran.output().strip().replace("rustc ", "")) : Map.of();
  }

  private RustProgram program(String part) {
    return requireNonNull(cargo.programs().get(part));
  }

  @Override
  public Listing build() {
    project.require("cargo", "install Rust with rustup, or your system's package cargo");
    Map<String, List<String>> partsByTarget = cargo.build();
    Map<String, String> broken = new LinkedHashMap<>(cargo.broken());
    List<Benchmark> benchmarks = new ArrayList<>();
    for (String part : cargo.programs().keySet()) {
      Ran listed = list(part, project.words().stream().filter(w -> !w.equals("--bench")).toList());
      if (listed.succeeded()) {
        benchmarks.addAll(benchmarksOf(part, listed.output()));
      } else {
        broken.put(part, listed.failure("listing " + part));
      }
    }
    Set<String> parts = new LinkedHashSet<>(benchmarks.stream().map(Benchmark::part).toList());
    relinks = parts.stream().allMatch(this::canRelink);
    if (!relinks) {
      parts.forEach(part -> program(part).layOut(0));
    }
    parts.addAll(broken.keySet());
    partsByTarget.values().removeIf(own -> !Collections.disjoint(own, parts));
    return new Listing(
        NativePrograms.toldApart(benchmarks), broken, List.copyOf(partsByTarget.keySet()));
  }

  private boolean canRelink(String part) {
    return program(part).layOut(1).isEmpty() && list(part, List.of()).succeeded();
  }

  private Ran list(String part, List<String> flags) {
    RustProgram program = program(part);
    List<String> command = new ArrayList<>(List.of(program.file(), "--bench", "--list"));
    command.addAll(flags);
    return project.run(
        command, program.folder(), program.variables(project.context().scratch("criterion")));
  }

  private List<Benchmark> benchmarksOf(String part, String listing) {
    if (!list(part, List.of("--warm-up-time=0.5")).succeeded()) {
      wholeSeconds.add(part);
    }
    List<String> listed = LISTED.matcher(listing).results().map(line -> line.group(1)).toList();
    List<String> distinct = listed.stream().distinct().toList();
    Map<String, String> found = new HashMap<>();
    List<String> ids = distinct.stream().map(title -> idOf(part, title, listed, found)).toList();
    List<String> names = Names.distinct(ids);
    List<Benchmark> benchmarks = new ArrayList<>();
    for (int i = 0; i < ids.size(); i++) {
      titles.computeIfAbsent(part, unused -> new HashMap<>()).put(names.get(i), distinct.get(i));
      Outcome problem =
          Collections.frequency(listed, distinct.get(i)) == 1
              ? null
              : Outcome.failed(
                  "several criterion_group! have this id, and their results overwrite each other;"
                      + " rename one");
      benchmarks.add(new Benchmark(names.get(i), part, ids.get(i), problem));
    }
    return benchmarks;
  }

  /** A title that may have been altered is run once, since only its result has the whole id. */
  private String idOf(String part, String title, List<String> listed, Map<String, String> found) {
    Matcher altered = ALTERED.matcher(title);
    if (altered.matches() && !found.containsKey(title)) {
      String stem = altered.group(1);
      boolean cut = altered.group(2) != null && stem.getBytes(UTF_8).length >= SHORTEST_CUT;
      if (cut || (altered.group(3) != null && listed.contains(stem))) {
        Path results = project.context().scratch("criterion");
        String pattern = "^" + NativePrograms.quoted(stem) + (cut ? "" : "$");
        project.run(
            command(part, pattern, new Attempt.Length(trialSeconds(), 0, false)),
            program(part).folder(),
            program(part).variables(results));
        resultsIn(results).forEach(result -> found.put(result.title(), result.id()));
      }
    }
    return found.getOrDefault(title, title);
  }

  private List<String> command(String part, String pattern, Attempt.Length length) {
    // Criterion always warms up, since that is how it finds its count. It doubles the count until
    // the time is passed, so half of the time is about enough.
    double warming = length.seconds() / (length.warm() ? 2 : 10);
    List<String> command = new ArrayList<>(List.of(program(part).file(), "--bench", pattern));
    command.addAll(
        words.over(
            List.of(
                "--warm-up-time=" + time(part, warming),
                "--measurement-time=" + time(part, length.seconds()),
                "--sample-size=10",
                // Its own intervals are not used, and resampling for them would take most time.
                "--nresamples=10",
                "--noplot")));
    return command;
  }

  private String time(String part, double seconds) {
    return wholeSeconds.contains(part)
        ? Long.toString((long) Math.ceil(seconds))
        : NativePrograms.seconds(seconds);
  }

  @Override
  public Outcome run(Benchmark benchmark, Attempt attempt) {
    return attempt.isProfiled()
        ? profiles.profile(benchmark, attempt, sampled -> run(benchmark, attempt, sampled))
        : run(benchmark, attempt, UnaryOperator.identity()).outcome();
  }

  private NativeProfiles.Run run(
      Benchmark benchmark, Attempt attempt, UnaryOperator<Map<String, String>> sampled) {
    RustProgram program = program(benchmark.part());
    Path results = project.context().scratch("criterion");
    String pattern = "^" + NativePrograms.quoted(benchmark.id()) + "$";
    try {
      Ran ran =
          attempt.launch(
              project,
              command(benchmark.part(), pattern, attempt.length()),
              program.folder(),
              sampled.apply(program.variables(results)));
      List<Titled> saved = ran.succeeded() ? resultsIn(results) : List.of();
      return new NativeProfiles.Run(
          ran.succeeded()
              ? read(ran, saved, benchmark)
              : Outcome.failed(withoutChatter(ran).failure("the benchmark")),
          ran.exit(),
          saved.stream().mapToDouble(Titled::timedSeconds).sum());
    } catch (BadInput e) {
      return NativeProfiles.Run.failed("criterion's results cannot be read: " + e.getMessage());
    } finally {
      Folders.delete(results);
    }
  }

  private static Ran withoutChatter(Ran ran) {
    return new Ran(
        ran.exit(),
        CHATTER.matcher(ran.output()).replaceAll(""),
        CHATTER.matcher(ran.errors()).replaceAll(""));
  }

  private static List<Titled> resultsIn(Path folder) {
    return Files.exists(folder)
        ? NativeTrials.ofCriterion(folder, CallMetrics.CALL_TIME)
        : List.of();
  }

  /** No filter tells apart benchmarks of one id, so all of them run, and the title picks one. */
  private Outcome read(Ran ran, List<Titled> results, Benchmark benchmark) {
    String title =
        requireNonNull(titles.get(benchmark.part())).get(NativePrograms.ownName(benchmark));
    List<Titled> own = results.stream().filter(result -> result.title().equals(title)).toList();
    if (own.size() != 1 || !results.stream().allMatch(each -> each.id().equals(benchmark.id()))) {
      return Outcome.failed(
          ran.after("criterion saved " + results.size() + " results, and not just this one"));
    }
    // The files do not say what was measured, which may be cycles or bytes.
    Matcher unit = PRINTED_UNIT.matcher(ran.output());
    return unit.find() && !TIME_UNITS.contains(unit.group(1))
        ? Outcome.measured(Map.of())
            .rejected(Status.UNSUPPORTED, "it measures " + unit.group(1) + ", and not time")
        : own.get(0).outcome();
  }
}
