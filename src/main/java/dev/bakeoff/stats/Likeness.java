package dev.bakeoff.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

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
          "--codecs",
          "--compress",
          "--reference",
          "--reference-name");

  private Likeness() {}

  /** Runs of one study have the same title or, without one, the same contenders in any order. */
  public static String studyOf(StudyHeader study) {
    return study.kind()
        + "\n"
        + study.primary()
        + "\n"
        + requireNonNullElse(
            study.title(),
            study.cases().stream()
                .limit(1)
                .map(header -> new TreeSet<>(header.names()).toString())
                .collect(joining()));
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
