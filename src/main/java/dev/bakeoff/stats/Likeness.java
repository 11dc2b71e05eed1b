package dev.bakeoff.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;

/** Tells which runs are of one study, and whether they measured a contender in the same way. */
public final class Likeness {
  /** These say how long to measure, or what the contenders are, but not how one is measured. */
  private static final Set<String> OTHER_FLAGS =
      Set.of(
          "arguments",
          "--runs",
          "--min-runs",
          "--max-runs",
          "--budget",
          "--seed",
          "--margin",
          "--name",
          "--command-name",
          "--parameter-list",
          "--parameter-scan",
          "--parameter-step-size",
          "--git-rev",
          "--filter",
          "--shard",
          "--shard-by",
          "--overlay",
          "--codecs",
          "--compress",
          "--reference",
          "--reference-name");

  private Likeness() {}

  /** Runs of one study have the same title or, without one, the same contenders in any order. */
  public static String studyOf(Run run) {
    StudyHeader study = run.study();
    return study.kind()
        + "\n"
        + study.primary()
        + "\n"
        + requireNonNullElse(study.title(), study.cases().isEmpty() ? "" : contendersOf(run));
  }

  private static String contendersOf(Run run) {
    CaseHeader first = run.study().cases().get(0);
    ContenderHeader baseline = first.contenders().get(0);
    String names = new TreeSet<>(first.names()).toString();
    String arguments = run.provenance().settings().getOrDefault("arguments", "");
    // The words are sorted, since the order of the contenders makes no other study.
    String typed = new TreeSet<>(List.of(arguments.split(" ", -1))).toString();
    if (baseline.settings().containsKey(ContenderHeader.COMMIT)) {
      return names + typed;
    }
    // Names that were filled in from a template change with the cases that --filter leaves.
    boolean filled =
        baseline.name().equals(baseline.subject())
            && first.parameters().keySet().stream()
                .anyMatch(name -> arguments.contains("{" + name + "}"));
    return filled ? typed : names;
  }

  /**
   * A short digest of how a contender was measured. After a dot comes that of its own settings,
   * which the journals of earlier releases lack.
   */
  public static String setupOf(Run run, ContenderHeader contender) {
    Map<String, Object> flags = new TreeMap<>();
    // A flag that is given once for each contender changes its order with theirs.
    run.provenance()
        .settings()
        .forEach((flag, text) -> flags.put(flag, new TreeSet<>(List.of(text.split(" ", -1)))));
    flags.keySet().removeAll(OTHER_FLAGS);
    Map<String, String> own = new TreeMap<>(contender.settings());
    own.keySet()
        .removeIf(name -> name.equals(ContenderHeader.COMMIT) || OTHER_FLAGS.contains("--" + name));
    own.replaceAll((name, value) -> run.provenance().sources().files().getOrDefault(value, value));
    boolean recorded = !own.isEmpty() || run.provenance().sources().study() != null;
    return digest(contender.subject() + flags) + (recorded ? "." + digest(own.toString()) : "");
  }

  /** The contenders that both runs have, but did not measure in the same way. */
  public static List<String> measuredDifferently(Run earlier, Run later) {
    Map<List<Object>, String> before = new HashMap<>();
    for (CaseHeader header : earlier.study().cases()) {
      header
          .contenders()
          .forEach(
              each ->
                  before.put(List.of(header.parameters(), each.name()), setupOf(earlier, each)));
    }
    return later.study().cases().stream()
        .flatMap(
            header ->
                header.contenders().stream()
                    .filter(
                        each ->
                            !isSameSetup(
                                before.getOrDefault(List.of(header.parameters(), each.name()), ""),
                                setupOf(later, each))))
        .map(ContenderHeader::name)
        .distinct()
        .toList();
  }

  /** Whether nothing that both digests cover is different. */
  public static boolean isSameSetup(String one, String other) {
    return one.startsWith(other) || other.startsWith(one);
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 8);
  }
}
