package dev.bakeoff.harness;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.importer.GoOutput;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import dev.bakeoff.worker.CallMetrics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Go's benchmarks. Each package's test program is built once, and linked anew for each layout. */
final class GoHarness implements Harness {
  private static final Pattern DECLARATION = Pattern.compile("\\bfunc\\s+Benchmark");

  /** A line for each package: its import path, its folder, and the files that may hold tests. */
  private static final String PACKAGE_LINE =
      "{{.ImportPath}}\t{{.Dir}}\t{{join .TestGoFiles `\t`}}\t{{join .XTestGoFiles `\t`}}"
          + "\t{{join .InvalidGoFiles `\t`}}";

  private final Project project;
  private final Path directory;
  private final GoWords words;
  private final Map<Path, GoTool> tools = new LinkedHashMap<>();

  // These are by the package's name as a part.
  private final Map<String, GoPackage> packages = new LinkedHashMap<>();
  private final Map<String, GoLinker> linkers = new HashMap<>();
  private final Map<String, GoSampler> samplers = new HashMap<>();
  private final Map<String, Map<String, Outcome>> listed = new HashMap<>();
  private final Map<String, Optional<String>> digests = new HashMap<>();

  GoHarness(Project project) {
    this.project = project;
    directory = Folders.real(project.directory());
    words =
        new GoWords(
            Stream.concat(project.buildFlags().stream(), project.words().stream()).toList());
  }

  @Override
  public Style style() {
    return Style.PINNED;
  }

  @Override
  public double trialSeconds() {
    return 0.012;
  }

  @Override
  public Listing build() {
    return build(prefix -> true);
  }

  @Override
  public Listing buildFor(String benchmark) {
    return build(prefix -> benchmark.startsWith(prefix + "Benchmark"));
  }

  /** Builds the packages that are wanted, by how their benchmarks' names begin. */
  private Listing build(Predicate<String> wanted) {
    project.require("go", "install Go 1.23 or later from https://go.dev/dl");
    packages.values().forEach(pkg -> Folders.delete(pkg.program()));
    packages.clear();
    linkers.clear();
    samplers.values().forEach(sampler -> Folders.delete(sampler.sampled().program()));
    samplers.clear();
    digests.clear();
    List<String> targets = project.targets().isEmpty() ? List.of(".") : project.targets();
    boolean onePackage =
        targets.size() == 1 && !targets.get(0).matches(".*\\.\\.\\..*|all|std|work");
    Map<String, List<Benchmark>> byPart = new LinkedHashMap<>();
    Map<String, String> broken = new LinkedHashMap<>();
    List<String> unmatched = new ArrayList<>();
    for (String target : targets) {
      boolean matched = false;
      for (String part : find(target, broken)) {
        String prefix = onePackage || part.equals(".") ? "" : part + ".";
        matched |=
            !wanted.test(prefix)
                || !byPart.computeIfAbsent(part, any -> list(part, prefix, broken)).isEmpty();
        matched |= broken.containsKey(part);
      }
      if (!matched && !broken.containsKey(Listing.WHOLE)) {
        unmatched.add(target);
      }
    }
    return new Listing(byPart.values().stream().flatMap(List::stream).toList(), broken, unmatched);
  }

  /** Notes the target's packages that declare a benchmark, and returns their names as parts. */
  private List<String> find(String target, Map<String, String> broken) {
    if (target.endsWith(".go") && Files.isRegularFile(directory.resolve(target))) {
      throw new BadInput("go: name the package's folder, not its file " + target);
    }
    Path folder = directory.resolve(target.replaceFirst("(^|/)\\.\\.\\.$", "")).normalize();
    if (!Files.isDirectory(folder)) {
      return find(directory, target, broken);
    }
    String below = target.endsWith("...") ? "/..." : "";
    Optional<Path> own = moduleOf(folder);
    List<Path> inner = own.isPresent() || below.isEmpty() ? List.of() : modulesIn(folder);
    if (!inner.isEmpty()) {
      // Go finds nothing from a folder that only holds modules, such as the top of a workspace.
      return inner.stream().flatMap(module -> find(module, "./...", broken).stream()).toList();
    }
    // Go sees another module's packages only from inside it.
    Path module = own.filter(root -> !directory.startsWith(root)).orElse(directory);
    return find(module, "./" + module.relativize(folder) + below, broken);
  }

  private List<String> find(Path module, String pattern, Map<String, String> broken) {
    GoTool tool = tools.computeIfAbsent(module, root -> new GoTool(project, root, words.build));
    Ran ran = tool.list("-f", PACKAGE_LINE, pattern);
    if (!ran.succeeded()) {
      broken.put(Listing.WHOLE, ran.failure("go list"));
    }
    List<String> parts = new ArrayList<>();
    for (String line : ran.output().lines().toList()) {
      String[] fields = line.split("\t", -1);
      Path home = Path.of(fields[1]);
      if (Stream.of(fields)
          .skip(2)
          .anyMatch(file -> file.endsWith("_test.go") && declaresBenchmark(home.resolve(file)))) {
        String part =
            home.startsWith(directory) ? directory.relativize(home).toString() : fields[0];
        parts.add(part.isEmpty() ? "." : part);
        packages.putIfAbsent(
            parts.get(parts.size() - 1),
            new GoPackage(tool, fields[0], home, project.context().scratch("go.test")));
      }
    }
    return parts;
  }

  private static Optional<Path> moduleOf(Path folder) {
    return Stream.iterate(folder, each -> each != null, Path::getParent)
        .filter(each -> Files.exists(each.resolve("go.mod")))
        .findFirst();
  }

  /** The outermost modules below a folder. It passes over the folders that Go does. */
  private static List<Path> modulesIn(Path folder) {
    if (Files.exists(folder.resolve("go.mod"))) {
      return List.of(folder);
    }
    return Proc.list(folder.toString()).stream()
        .filter(name -> !name.matches("[._].*|testdata|vendor"))
        .sorted()
        .map(folder::resolve)
        .filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
        .flatMap(path -> modulesIn(path).stream())
        .toList();
  }

  private static boolean declaresBenchmark(Path file) {
    try {
      return DECLARATION.matcher(Files.readString(file, ISO_8859_1)).find();
    } catch (IOException e) {
      // The build will say what is wrong with the file.
      return true;
    }
  }

  private List<Benchmark> list(String part, String prefix, Map<String, String> broken) {
    GoPackage pkg = requireNonNull(packages.get(part));
    Ran built = pkg.tool().compile(pkg.importPath(), pkg.program(), "", List.of());
    if (!built.succeeded()) {
      broken.put(part, built.failure("the build of " + pkg.importPath()));
      return List.of();
    }
    GoListing listing = new GoListing(project, pkg, words, List.of());
    listed.put(part, listing.found);
    if (listing.broken != null) {
      broken.put(part, listing.broken);
    }
    List<Benchmark> benchmarks = new ArrayList<>();
    listing.found.forEach(
        (name, outcome) -> {
          for (String cpus : words.cpus.isEmpty() ? List.of("") : words.cpus) {
            String suffix = words.cpus.size() > 1 ? "-" + cpus : "";
            // Go's names have no spaces, so one can set off the count of CPUs.
            benchmarks.add(
                new Benchmark(
                    prefix + name + suffix,
                    part,
                    name + " " + cpus,
                    outcome.ok() ? null : outcome));
          }
        });
    return benchmarks;
  }

  @Override
  public Outcome run(Benchmark benchmark, Attempt attempt) {
    if (!attempt.isProfiled()) {
      return run(benchmark, attempt, requireNonNull(packages.get(benchmark.part())), Map.of());
    }
    GoSampler sampler = samplerOf(benchmark);
    return sampler.around(
        attempt, variables -> run(benchmark, attempt, sampler.sampled(), variables));
  }

  private Outcome run(
      Benchmark benchmark, Attempt attempt, GoPackage pkg, Map<String, String> moreVariables) {
    String[] nameAndCpus = benchmark.id().split(" ", -1);
    Attempt.Length length = attempt.length();
    int count = length.warm() ? 2 : 1;
    String pattern = GoPackage.pattern(nameAndCpus[0]);
    List<String> flags = new ArrayList<>(List.of("-test.benchmem", "-test.count=" + count));
    flags.add("-test.bench=" + pattern);
    // The pattern for "a" also fits a sibling that is called "a/b".
    flags.add("-test.skip=" + pattern + "/^");
    flags.add("-test.cpu=" + nameAndCpus[1]);
    flags.add(
        "-test.benchtime="
            + (length.calls() > 0
                ? length.calls() + "x"
                : Math.max(1, Math.round(length.seconds() * 1e6)) + "us"));
    Map<String, String> variables = new HashMap<>(pkg.variables());
    variables.putAll(moreVariables);
    variables.putAll(attempt.isByCpuClock() ? GoClock.VARIABLES : Map.of());
    Ran ran = attempt.launch(project, pkg.command(flags, words), pkg.folder(), variables);
    String printed = ran.output();
    GoOutput output = new GoOutput(printed);
    List<Outcome> results = output.results(CallMetrics.CALL_TIME);
    if (ran.succeeded() && results.size() < count && output.failure().isEmpty()) {
      // Only verbose output tells of a skip, and keeps a result apart from all that is printed.
      flags.add(GoListing.MARKED);
      ran = attempt.launch(project, pkg.command(flags, words), pkg.folder(), variables);
      for (GoListing.Section section : GoListing.sections(ran.output())) {
        Optional<Outcome> problem = section.outcome().filter(outcome -> !outcome.ok());
        if (problem.isPresent()) {
          return problem.get();
        }
        printed = section.text();
      }
      output = new GoOutput(printed);
      results = output.results(CallMetrics.CALL_TIME);
    }
    // A failure in the second count does not reach the exit code.
    if (output.failure().isPresent()) {
      return Outcome.failed(output.failure().get());
    }
    if (!ran.succeeded()) {
      return Outcome.failed(GoListing.failure(ran, printed, "the benchmark"));
    }
    if (results.size() != count) {
      return Outcome.failed(
          "it gave "
              + Words.count(results.size(), "result")
              + " in place of "
              + count
              + "; its name must be the same in every run");
    }
    Outcome last = results.get(count - 1);
    return last.has(CallMetrics.CALL_TIME.name())
        ? last
        : last.rejected(Status.UNSUPPORTED, "it reports no ns/op");
  }

  @Override
  public boolean hasCpuClock() {
    return tools.values().stream().allMatch(GoTool::hasCpuClock);
  }

  @Override
  public Layouts layouts() {
    return tools.values().stream().allMatch(GoTool::canLayOut) ? Layouts.MANY : Layouts.ONE;
  }

  @Override
  public Optional<String> layOut(Benchmark benchmark, int layout) {
    return Optional.ofNullable(packages.get(benchmark.part()))
        .flatMap(
            pkg ->
                linkers
                    .computeIfAbsent(benchmark.part(), part -> new GoLinker(pkg, List.of()))
                    .layOut(layout));
  }

  @Override
  public Optional<String> layOutProfiled(Benchmark benchmark, int layout) {
    return samplerOf(benchmark).layOut(layout);
  }

  private GoSampler samplerOf(Benchmark benchmark) {
    return samplers.computeIfAbsent(
        benchmark.part(),
        part -> new GoSampler(requireNonNull(packages.get(part)), project.context()));
  }

  @Override
  public Optional<String> digest(Benchmark benchmark) {
    return digests.computeIfAbsent(
        benchmark.part(),
        part ->
            GoDigest.of(
                project,
                requireNonNull(packages.get(part)),
                words,
                requireNonNull(listed.get(part))));
  }

  @Override
  public Map<String, String> versions() {
    return tools.values().stream()
        .findFirst()
        .map(tool -> Map.of("go", tool.version()))
        .orElse(Map.of());
  }
}
