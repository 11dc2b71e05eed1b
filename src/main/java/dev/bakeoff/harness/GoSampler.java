package dev.bakeoff.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Resources;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.scratch.Folders;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Samples one package's benchmarks. They get a second program, in which an overlay ties {@code
 * sampler.go} to the timer of the package "testing". So no timed trial has any of that in it.
 */
final class GoSampler {
  /** By a piece of Go's {@code benchmark.go}, what takes its place. */
  private static final Map<String, String> HOOKS =
      Map.of(
          "b.timerOn = true", "b.timerOn = true; bakeoff.timerStarts()",
          "b.duration += ", "bakeoff.timerStops(); b.duration += ",
          "func (b *B) ResetTimer() {", "func (b *B) ResetTimer() { bakeoff.timerResets(b.timerOn)",
          "b.result = BenchmarkResult{", "bakeoff.finish(); b.result = BenchmarkResult{");

  private final GoPackage sampled;
  private final GoTool tool;
  private final RunContext context;
  private @Nullable GoLinker linker;

  GoSampler(GoPackage pkg, RunContext context) {
    this.sampled = pkg.builtAt(context.scratch("go.test"));
    this.tool = pkg.tool();
    this.context = context;
  }

  GoPackage sampled() {
    return sampled;
  }

  /** Builds the program with this layout. Returns the reason if that fails. */
  Optional<String> layOut(int layout) {
    if (linker != null) {
      return linker.layOut(layout);
    }
    if (tool.obstacleToOverlay().isPresent()) {
      return tool.obstacleToOverlay();
    }
    List<String> flags;
    try {
      // Only whole paths tell the project's files from its libraries'.
      flags = List.of("-overlay=" + overlay(), "-trimpath=false");
    } catch (IOException e) {
      return Optional.of(BadInput.explain(e));
    }
    if (!tool.canLayOut()) {
      Ran ran = tool.compile(sampled.importPath(), sampled.program(), "", flags);
      if (!ran.succeeded()) {
        return Optional.of(ran.failure("the build of " + sampled.importPath() + " with a sampler"));
      }
    }
    linker = new GoLinker(sampled, flags);
    return linker.layOut(layout);
  }

  private Path overlay() throws IOException {
    String source = Files.readString(tool.root().resolve(GoClock.TESTING).resolve("benchmark.go"));
    for (Map.Entry<String, String> hook : HOOKS.entrySet()) {
      if (!source.contains(hook.getKey())) {
        throw new IOException(
            "the sampler does not know the timer of " + tool.version() + "; try Go 1.26");
      }
      source = source.replace(hook.getKey(), hook.getValue());
    }
    Map<String, String> sources = new HashMap<>(GoClock.sources(tool.root()));
    sources.put("benchmark.go", source);
    sources.put("bakeoff_sampler.go", Resources.text(GoSampler.class, "sampler.go"));
    return GoClock.write(tool.root(), sources, context.scratch("go-sampler"));
  }

  /** Runs a trial of the sampled program, which is given variables to add, and adds its profile. */
  Outcome around(Attempt attempt, Function<Map<String, String>, Outcome> trial) {
    Path file = context.scratch("go-samples");
    try {
      Outcome outcome = trial.apply(Map.of("BAKEOFF_GO_SAMPLES", file.toString()));
      if (!outcome.ok()) {
        return outcome;
      }
      GoSamples samples =
          new GoSamples(
              new String(Files.readAllBytes(file), UTF_8),
              List.of(tool.root().resolve("src"), tool.moduleCache()));
      return outcome.with(Fact.PROFILE, samples.profile(attempt.isByCpuClock()));
    } catch (IOException e) {
      return Outcome.failed("its samples could not be read: " + BadInput.explain(e));
    } finally {
      Folders.delete(file);
    }
  }
}
