package dev.bakeoff.runner;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Sources;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Machine;
import dev.bakeoff.process.Shell;
import dev.bakeoff.text.secrets.Secrets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Gathers what a journal's header says about where a run came from. */
public final class Origins {
  private Origins() {}

  public static String bakeoffVersion() {
    return requireNonNullElse(Origins.class.getPackage().getImplementationVersion(), "unreleased");
  }

  /** {@code tools} and {@code inputs} are the study's own: versions, and files to hash. */
  static Provenance of(
      Invocation invocation, StudySpec spec, Map<String, String> tools, Map<String, Path> inputs) {
    Options study = spec.options();
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    ThreadLocalRandom random = ThreadLocalRandom.current();
    String id =
        now.truncatedTo(ChronoUnit.SECONDS).toString().replace("-", "").replace(":", "")
            + "-"
            + HexFormat.of().toHexDigits(random.nextInt());
    Map<String, String> allTools = new LinkedHashMap<>();
    allTools.put("bakeoff", bakeoffVersion());
    allTools.put("java", System.getProperty("java.version"));
    allTools.putAll(tools);
    Sources sources = StudySources.of(spec);
    if (study.has(StudyOptions.SHARD)
        && sources.commit() != null
        && sources.commit().endsWith(Sources.UNCOMMITTED)) {
      // Shards are pooled only if they agree on every revision, and so on these changes.
      allTools.put(
          "revision of the uncommitted changes", StudySources.digestOfChanges(spec.directory()));
    }
    Map<String, String> hashes = new LinkedHashMap<>();
    inputs.forEach((name, file) -> hashes.put(Secrets.mask(name), Hashes.sha256(file)));
    return new Provenance(
        id,
        now,
        // The shards of a study must draw the same values for its variables, so they share a seed.
        study
            .find(StudyOptions.SEED)
            .orElse(study.has(StudyOptions.SHARD) ? 1L : random.nextInt(Integer.MAX_VALUE)),
        invocation.commandLine(),
        invocation.settings().masked(Shell::join),
        ReportOptions.saved(study),
        Machine.describe(),
        allTools,
        hashes,
        invocation.settings().digest(id),
        sources);
  }
}
