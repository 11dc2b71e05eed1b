package dev.bakeoff.runner;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.io.Hashes;
import dev.bakeoff.io.Json;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.Withheld;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Machine;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.secret.Masker;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** Gathers what a journal's header says about where a run came from. */
public final class Origins {
  static final String UNCOMMITTED_CHANGES = "revision of the uncommitted changes";

  private Origins() {}

  public static String bakeoffVersion() {
    return requireNonNullElse(Origins.class.getPackage().getImplementationVersion(), "unreleased");
  }

  /** {@code tools} and {@code inputs} are the study's own: versions, and files to hash. */
  static Provenance of(
      Invocation invocation,
      StudySpec spec,
      Map<String, String> tools,
      Fingerprints inputs,
      RunContext context) {
    Masker masker = context.masker();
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
    // A kind may name a tool for its case, whose parameters can be secret.
    tools.forEach((name, version) -> allTools.put(masker.mask(name), masker.mask(version)));
    StudySecrets.learnFlags(invocation.settings().byFlag(), spec.kind().name(), masker);
    Sources sources = StudySources.of(spec, context);
    if (study.has(StudyOptions.SHARD)
        && sources.commit() != null
        && sources.commit().endsWith(Sources.UNCOMMITTED)) {
      // Shards are pooled only if they agree on every revision, and so on these changes.
      allTools.put(UNCOMMITTED_CHANGES, StudySources.digestOfChanges(spec.directory(), masker));
    }
    InputDigests digests = new InputDigests(inputs, spec, masker);
    return new Provenance(
        id,
        now,
        // The shards of a study must draw the same values for its variables, so they share a seed.
        study
            .find(StudyOptions.SEED)
            .orElse(study.has(StudyOptions.SHARD) ? 1L : random.nextInt(Integer.MAX_VALUE)),
        masker.mask(invocation.commandLine()),
        invocation.settings().masked(Shell::join, masker),
        ReportOptions.saved(study, masker),
        Machine.describe(),
        allTools,
        digests.published(),
        withheld(invocation, digests, masker),
        sources);
  }

  private static Withheld withheld(Invocation invocation, InputDigests inputs, Masker masker) {
    Map<String, String> digests = new LinkedHashMap<>();
    invocation
        .settings()
        .withHiddenValues(masker)
        .forEach((flag, values) -> digests.put(flag, Hashes.sha256(Json.line(values))));
    digests.putAll(inputs.withheld());
    List<String> typed = invocation.commandLine();
    return new Withheld(
        masker.holdsSecret(typed) ? List.of() : typed,
        digests,
        inputs.unnamed(),
        masker.hiddenValues());
  }
}
