package dev.bakeoff.harness;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.Shell;
import dev.bakeoff.worker.Warmup;
import dev.bakeoff.worker.WorkerClient;
import dev.bakeoff.worker.WorkerCommand;
import dev.bakeoff.worker.WorkerFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tests that use pytest-benchmark's fixture. A plugin of ours supplies it, and serves slices. */
final class PytestHarness implements Harness {
  private static final List<String> SCRIPTS =
      List.of(
          "bakeoff_pytest.py",
          "bakeoff_options.py",
          "bakeoff_listing.py",
          "bakeoff_trials.py",
          "bakeoff_fixture.py");

  private static final Warmup WARMUP = Warmup.lasting(0.004);

  private final Project project;
  private final WorkerClient client;
  private final Server server;
  private final Path scratch;
  private List<String> command = List.of();
  private Map<String, String> versions = Map.of();

  /** {@code files} are those with benchmarks, once they are known. */
  record Job(
      List<String> targets, List<String> words, String scratch, @Nullable List<String> files) {}

  /** {@code broken} and {@code skipped} give the reason for each file that is so as a whole. */
  record Found(
      List<String> names,
      List<String> files,
      Map<String, String> broken,
      Map<String, String> skipped,
      List<String> unmatched,
      String version) {}

  PytestHarness(Project project) {
    this.project = project;
    client = new WorkerClient(project.context());
    scratch = project.context().scratch("pytest");
    Map<String, String> environment = new HashMap<>(project.environment());
    WorkerCommand.addStackLimit(environment);
    server =
        new Server(
            project, round -> new WorkerCommand(command, project.directory(), null, environment));
  }

  @Override
  public Style style() {
    return Style.SERVED;
  }

  @Override
  public Listing build() {
    Map<String, String> variables = OsText.userEnvironment();
    variables.putAll(project.environment());
    String python = python(project.program("python"), project.directory(), variables);
    project.require(python, "install Python and pytest, or name an interpreter with --python");
    command = command(python, null);
    Found found;
    try {
      found = server.list(Found.class);
    } catch (WorkerFailure e) {
      return Listing.broken("pytest could not collect the tests: " + e.getMessage());
    }
    command = command(python, found.files);
    versions =
        Map.of(
            project.program("python").map(each -> "pytest of " + each).orElse("pytest"),
            found.version);
    List<Benchmark> benchmarks = new ArrayList<>();
    found.names.forEach(name -> benchmarks.add(new Benchmark(name, name.split("::", 2)[0], name)));
    found.skipped.forEach(
        (file, why) ->
            benchmarks.add(
                new Benchmark(
                    file,
                    file,
                    file,
                    Outcome.measured(Map.of()).rejected(Status.UNSUPPORTED, why))));
    return new Listing(benchmarks, found.broken, found.unmatched);
  }

  /**
   * The user's choice, which may be an environment's folder. Otherwise it is the activated
   * environment's, or that of one in the project. Conda activates its base unasked.
   */
  static String python(Optional<String> chosen, Path folder, Map<String, String> variables) {
    if (chosen.isPresent()) {
      return pythonIn(chosen.get(), folder).orElse(chosen.get());
    }
    boolean inConda = !variables.getOrDefault("CONDA_DEFAULT_ENV", "base").equals("base");
    return Stream.of(
            variables.get("VIRTUAL_ENV"),
            inConda ? variables.get("CONDA_PREFIX") : null,
            ".venv",
            "venv")
        .filter(environment -> environment != null && !environment.isEmpty())
        .flatMap(environment -> pythonIn(environment, folder).stream())
        .findFirst()
        .orElse("python3");
  }

  private static Optional<String> pythonIn(String environment, Path folder) {
    return Shell.find(environment + "/bin/python", folder, Map.of()).map(Path::toString);
  }

  private List<String> command(String python, @Nullable List<String> files) {
    Job job = new Job(project.targets(), project.words(), scratch.toString(), files);
    return List.of(
        python,
        client.script(PytestHarness.class, SCRIPTS, SCRIPTS.get(0)).toString(),
        client.writeScratch("job.json", Json.line(job)).toString());
  }

  @Override
  public double trialSeconds() {
    return 0.024;
  }

  @Override
  public Outcome run(Benchmark benchmark, Attempt attempt) {
    return server.run(benchmark, attempt, WARMUP);
  }

  @Override
  public void endRound() {
    server.end();
  }

  @Override
  public Map<String, String> versions() {
    return versions;
  }
}
