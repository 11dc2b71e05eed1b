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
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;

/** Tells which runs are of one study, and whether they measured a contender in the same way. */
public final class Likeness {
  /** The digests of release 0.1.0 are of other lengths. */
  private static final int DIGEST_LENGTH = 12;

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
    String arguments = run.provenance().arguments();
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

  /** A short digest of how a contender was measured, whatever its commit and its rivals. */
  public static String setupOf(Run run, ContenderHeader contender) {
    Map<String, String> settings = new TreeMap<>(contender.settings());
    settings.remove(ContenderHeader.COMMIT);
    settings.replaceAll(
        (name, value) -> run.provenance().sources().files().getOrDefault(value, value));
    byte[] text = (contender.subject() + settings).getBytes(UTF_8);
    return UUID.nameUUIDFromBytes(text).toString().replace("-", "").substring(0, DIGEST_LENGTH);
  }

  /** Whether release 0.1.0 made this digest, of other texts than {@link #setupOf} takes. */
  public static boolean isOutdated(String setup) {
    return setup.length() != DIGEST_LENGTH;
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

  /** A setup that is not known is empty, and is like any other. */
  public static boolean isSameSetup(String one, String other) {
    return one.isEmpty() || other.isEmpty() || one.equals(other);
  }
}
