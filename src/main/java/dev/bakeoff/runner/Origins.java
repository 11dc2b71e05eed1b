package dev.bakeoff.runner;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.Withheld;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.StudyOptions;
import dev.bakeoff.plan.StudyPlan;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Background;
import dev.bakeoff.process.Machine;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.secret.Masker;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;

/** Gathers what a journal's header says about where a run came from. */
public final class Origins {
  static final String UNCOMMITTED_CHANGES = Provenance.revision("of the uncommitted changes");

  private Origins() {}

  public static String bakeoffVersion() {
    return requireNonNullElse(Origins.class.getPackage().getImplementationVersion(), "unreleased");
  }

  /** {@code tools} and {@code inputs} are the study's own: versions, and files to hash. */
  static Provenance of(
      Invocation invocation,
      StudyPlan plan,
      Map<String, String> tools,
      Fingerprints inputs,
      RunContext context) {
    Masker masker = context.masker();
    StudySpec spec = plan.study();
    Options study = spec.options();
    // Git answers while the rest is gathered, so that a run starts no later for it.
    CompletableFuture<Map<String, String>> ancestors =
        CompletableFuture.supplyAsync(
            () -> StudySources.ancestors(spec.directory(), plan.commits().values()),
            Background.THREADS);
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
    StudySecrets.learnFlags(invocation.byFlag(), spec.kind().name(), masker);
    Sources sources = StudySources.of(spec, context);
    if (study.has(StudyOptions.SHARD) && sources.hasUncommittedChanges()) {
      // Shards are pooled only if they agree on every revision, and so on these changes.
      allTools.put(UNCOMMITTED_CHANGES, StudySources.digestOfChanges(spec.directory(), masker));
    }
    InputDigests digests = new InputDigests(inputs, spec, masker);
    SpecWriter writer = SpecWriter.forJournal(masker);
    Spec published = writer.write(plan.asked(), invocation);
    Map<String, String> hidden = new LinkedHashMap<>(digests.withheld());
    hidden.putAll(writer.digestsOfHidden());
    Spec noted =
        hidden.isEmpty() ? null : SpecWriter.forNote(masker).write(plan.asked(), invocation);
    return new Provenance(
        id,
        now,
        // The shards of a study must draw the same values for its variables, so they share a seed.
        study
            .find(StudyOptions.SEED)
            .orElse(study.has(StudyOptions.SHARD) ? 1L : random.nextInt(Integer.MAX_VALUE)),
        masker.mask(invocation.commandLine()),
        published,
        Map.of(),
        ReportOptions.saved(study, masker),
        Machine.describe(),
        allTools,
        digests.published(),
        new Withheld(noted, hidden, digests.unnamed(), masker.hiddenValues()),
        sources.descendedFrom(ancestors.join()));
  }
}
