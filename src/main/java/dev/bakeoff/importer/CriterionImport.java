package dev.bakeoff.importer;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.model.Metric;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One of criterion's results, which is a folder of files. A batch of iterations is one sample. The
 * folder's name is mangled and cut short, so the benchmark's id comes from a file in it.
 */
final class CriterionImport {
  private static final String SAMPLES = "sample.json";
  private static final String DESCRIPTION = "benchmark.json";
  private static final Set<String> FILES =
      Set.of(SAMPLES, DESCRIPTION, "estimates.json", "tukey.json", "raw.csv");
  private static final String REMEDY = "Compare fresh processes with bakeoff suite criterion.";

  private final String id;
  private final Node description;
  private final double[] iterations;
  private final double[] nanoseconds;

  private CriterionImport(Node samples, Node description) {
    this.description = description;
    // A file of samples that was copied out of its folder has no name, and pairs with any other.
    id = description.isPresent() ? description.get("full_id").text() : "criterion";
    iterations = samples.get("iters").items().stream().mapToDouble(Node::number).toArray();
    nanoseconds = samples.get("times").items().stream().mapToDouble(Node::number).toArray();
    if (iterations.length == 0
        || iterations.length != nanoseconds.length
        || IntStream.range(0, iterations.length)
            .anyMatch(i -> iterations[i] <= 0 || nanoseconds[i] <= 0)) {
      throw new BadInput("\"iters\" and \"times\" must be equally many numbers above 0");
    }
  }

  static boolean recognises(Node json) {
    return (json.get("iters").isPresent() && json.get("times").isPresent())
        || json.get("mean").get("point_estimate").isPresent()
        || json.get("full_id").isPresent();
  }

  /** Reads a file that lies apart from the rest of its result. */
  static List<ImportedContender> read(Node json, Metrics metrics) {
    if (!json.get("iters").isPresent()) {
      throw new BadInput(
          "this file of criterion's has no samples; give its " + SAMPLES + ", or their folder");
    }
    return List.of(new CriterionImport(json, new Node(DESCRIPTION, null)).series(metrics));
  }

  /** Whether a path is a folder, or one of the files of a whole result. */
  static boolean recognises(Path path) {
    return Files.isDirectory(path)
        || (FILES.contains(String.valueOf(path.getFileName()))
            && isResult(path.resolveSibling("")));
  }

  static List<ImportedContender> read(Path path, Metrics metrics) {
    Path folder = Files.isDirectory(path) ? path : path.resolveSibling("");
    List<CriterionImport> results = isResult(folder) ? List.of(of(folder)) : latestIn(folder);
    if (results.isEmpty()) {
      throw new BadInput(
          path
              + " is not a regular file, but a folder, and has no new/"
              + SAMPLES
              + " of criterion's");
    }
    return results.stream().map(result -> result.series(metrics)).toList();
  }

  /** The folders beside each {@code new} are baselines, from earlier runs. */
  static List<CriterionImport> latestIn(Path top) {
    // A benchmark's folder is at most three deep, and the top may be that of the whole build.
    try (Stream<Path> paths = Files.walk(top, 5, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(path -> path.endsWith("new") && isResult(path))
          .sorted()
          .map(CriterionImport::of)
          .toList();
    } catch (IOException e) {
      throw BadInput.cannot("read " + top, e);
    } catch (UncheckedIOException e) {
      throw BadInput.cannot("read " + top, new IOException(e.getMessage(), e));
    }
  }

  private static boolean isResult(Path folder) {
    return Files.isRegularFile(folder.resolve(SAMPLES))
        && Files.isRegularFile(folder.resolve(DESCRIPTION));
  }

  private static CriterionImport of(Path folder) {
    Node samples = parse(folder.resolve(SAMPLES));
    Node description = parse(folder.resolve(DESCRIPTION));
    try {
      return new CriterionImport(samples, description);
    } catch (BadInput e) {
      throw new BadInput(folder + ": " + e.getMessage());
    }
  }

  private static Node parse(Path file) {
    try {
      String text = new ResultFile(file.toString(), file).text();
      try {
        return Json.parse(text);
      } catch (BadInput e) {
        throw new BadInput(file + ": " + e.getMessage());
      }
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }

  String id() {
    return id;
  }

  double timedSeconds() {
    return DoubleStream.of(nanoseconds).sum() / 1e9;
  }

  String title() {
    return requireNonNullElse(description.get("title").textOrNull(), id);
  }

  private ImportedContender series(Metrics metrics) {
    List<Outcome> samples =
        IntStream.range(0, iterations.length)
            .mapToObj(i -> outcome(nanoseconds[i] / iterations[i], metrics))
            .toList();
    return ImportedContender.of(Identity.named(id), samples).inProcesses(1, REMEDY);
  }

  /**
   * The figure that criterion prints: the slope of a line through the origin where the batches
   * grow, and otherwise their mean. With equal batches the two are the same.
   */
  Outcome typical(Metrics metrics) {
    double products = 0;
    double squares = 0;
    for (int i = 0; i < iterations.length; i++) {
      products += iterations[i] * nanoseconds[i];
      squares += iterations[i] * iterations[i];
    }
    return outcome(products / squares, metrics);
  }

  private Outcome outcome(double callNanoseconds, Metrics metrics) {
    double seconds = callNanoseconds / 1e9;
    Map<Metric, Double> values = new LinkedHashMap<>();
    values.put(metrics.fixed(ImportedContender.TIME), seconds);
    for (Node work : description.get("throughput").members()) {
      // The newest versions can give a count of elements beside the bytes.
      double amount = (work.value() instanceof Map ? work.get("bytes") : work).number();
      String unit = work.key().equals("Elements") ? "items/s" : "B/s";
      Metrics.Scaled rate = metrics.read("throughput", unit);
      values.put(
          rate.metric(), amount / (work.key().equals("Bits") ? 8 : 1) / seconds * rate.factor());
    }
    return Outcome.measured(values);
  }
}
