package dev.bakeoff.harness;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.importer.VitestImport;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import dev.bakeoff.worker.Warmup;
import dev.bakeoff.worker.WorkerClient;
import dev.bakeoff.worker.WorkerCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * vitest's benchmarks. The project's own vitest loads a file, and a runner of Bakeoff's then serves
 * its calls. Each file has its own process, as it has under vitest, and only one is alive at a
 * time.
 */
final class VitestHarness implements Harness {
  private static final String DRIVER = "vitest_driver.js";
  private static final List<String> SCRIPTS = List.of(DRIVER, "vitest_runner.js");

  /** V8's compilations are short, and any one ends the quiet, so a short window is enough. */
  private static final Warmup WARMUP = Warmup.lasting(0.1).orUntilQuiet(0.2);

  private static final Duration LEAST_TO_LOAD = Duration.ofMinutes(1);

  private final Project project;
  private final WorkerClient scripts;
  private final Path folder;

  /** By its part, each file as the driver has listed it. */
  private final Map<String, Node> files = new LinkedHashMap<>();

  private Map<String, String> versions = Map.of();
  private @Nullable Server server;
  private String servedPart = "";

  VitestHarness(Project project) {
    this.project = project;
    scripts = new WorkerClient(project.context());
    folder = project.context().scratch("vitest");
  }

  @Override
  public Style style() {
    return Style.SERVED;
  }

  /** Processes differ more than a longer trial would even out, so the time goes into rounds. */
  @Override
  public double trialSeconds() {
    return 0.1;
  }

  @Override
  public Map<String, String> versions() {
    return versions;
  }

  private String node() {
    return project.program("node").orElse("node");
  }

  private List<String> driver(Map<String, Object> task) {
    Map<String, Object> job = new HashMap<>(task);
    job.put("words", project.words());
    job.put("folder", folder.toString());
    return List.of(
        node(), scripts.script(VitestHarness.class, SCRIPTS, DRIVER).toString(), Json.line(job));
  }

  /** One process lists all the files. If it hangs or crashes, another goes on from that file. */
  @Override
  public Listing build() {
    project.require(node(), "install Node.js, or name it with --node");
    files.clear();
    Map<String, String> broken = new LinkedHashMap<>();
    while (true) {
      int first = files.size();
      Path saved = project.context().scratch("listing");
      Ran ran =
          project.launch(
              driver(
                  Map.of(
                      "targets", project.targets(), "listing", saved.toString(), "first", first)),
              project.directory(),
              Map.of(),
              limitToLoad());
      if (!Files.exists(saved)) {
        return Listing.broken(ran.failure("vitest"));
      }
      Node listing = read(saved);
      versions =
          Map.of("vitest", listing.get("version").text(), "node", listing.get("node").text());
      List<Node> all = listing.get("files").items();
      List<Node> left = all.subList(Math.min(first, all.size()), all.size());
      List<Node> done = left.stream().takeWhile(VitestHarness::isListed).toList();
      done.forEach(file -> files.put(file.get("part").text(), file));
      if (done.size() == left.size()) {
        return listingOf(List.copyOf(files.values()), broken, listing.get("unmatched").texts());
      }
      // The files before it may have used up the time, so only a process's first file is blamed.
      if (done.isEmpty()) {
        String part = left.get(0).get("part").text();
        files.put(part, left.get(0));
        broken.put(part, ran.failure("loading " + part));
      }
    }
  }

  /** A timeout that suits one benchmark may be too short for vite to compile a project. */
  private Duration limitToLoad() {
    Duration timeout = requireNonNullElse(project.timeout(), Duration.ofDays(1));
    return timeout.compareTo(LEAST_TO_LOAD) > 0 ? timeout : LEAST_TO_LOAD;
  }

  private static boolean isListed(Node file) {
    return file.get("benchmarks").isPresent() || file.get("error").isPresent();
  }

  private static Node read(Path saved) {
    try {
      Node listing = Json.parse(Files.readString(saved));
      if (listing.get("refused").isPresent()) {
        throw new BadInput(listing.get("refused").text());
      }
      return listing;
    } catch (IOException e) {
      throw BadInput.cannot("read " + saved, e);
    }
  }

  /** The benchmarks of the driver's files. {@code crashed} has those that ended its process. */
  private static Listing listingOf(
      List<Node> files, Map<String, String> crashed, List<String> unmatched) {
    List<Benchmark> benchmarks = new ArrayList<>();
    Map<String, String> broken = new LinkedHashMap<>(crashed);
    for (Node file : files) {
      String part = file.get("part").text();
      if (file.get("error").isPresent()) {
        broken.put(part, part + " does not load: " + file.get("error").text());
      }
      List<Node> listed = file.get("benchmarks").items();
      List<String> names =
          Names.distinct(
              listed.stream()
                  .map(each -> VitestImport.nameOf(each.get("names").texts()))
                  .map(name -> VitestImport.nameOf(List.of(part, name)))
                  .toList());
      for (int i = 0; i < names.size(); i++) {
        Node each = listed.get(i);
        benchmarks.add(
            new Benchmark(
                names.get(i), part, each.get("id").text(), problemOf(each.get("mode").text())));
      }
    }
    return new Listing(benchmarks, broken, unmatched);
  }

  private static @Nullable Outcome problemOf(String mode) {
    return mode.equals("run")
        ? null
        : Outcome.measured(Map.of())
            .rejected(
                Status.UNSUPPORTED,
                mode.equals("todo")
                    ? "it is marked as todo"
                    : "it is marked as skip, or another as only");
  }

  @Override
  public Outcome run(Benchmark benchmark, Attempt attempt) {
    if (server == null || !servedPart.equals(benchmark.part())) {
      endRound();
      servedPart = benchmark.part();
      server = new Server(project, round -> commandToServe(benchmark.part()));
    }
    return server.run(benchmark, attempt, WARMUP);
  }

  /** The worker cannot say "start" before it has loaded, so the driver limits that time itself. */
  private WorkerCommand commandToServe(String part) {
    Node file = requireNonNull(files.get(part));
    Map<String, Object> job =
        Map.of(
            "file", file.get("file").text(),
            "project", file.get("project").text(),
            "loadMillis", Math.min(limitToLoad().toMillis(), Integer.MAX_VALUE));
    return new WorkerCommand(driver(job), project.directory(), null, project.environment());
  }

  @Override
  public void endRound() {
    if (server != null) {
      server.end();
      server = null;
    }
  }
}
