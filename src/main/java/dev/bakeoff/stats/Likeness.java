package dev.bakeoff.stats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.text.Placeholders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;

/** Tells which runs are of one study, and whether they measured a contender in the same way. */
public final class Likeness {
  private static final int DIGEST_LENGTH = 12;

  /** Among a run's arguments, a word with a placeholder is always in quotes. */
  private static final Pattern QUOTED_WORD = Pattern.compile("'((?:[^']++|'\\\\'')*+)'");

  private Likeness() {}

  /**
   * Runs of one study have the same title or, without one, the same contenders in any order. Which
   * revisions of those were measured, and what they were called, makes no other study.
   */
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
    Set<String> names = new TreeSet<>();
    if (!first.comparesRevisions()) {
      for (ContenderHeader each : first.contenders()) {
        boolean unnamed = each.name().equals(each.subject());
        names.add(unnamed ? asWritten(each.subject(), each.parameters(), run) : each.name());
      }
      return names.toString();
    }
    for (ContenderHeader each : beforeRevisions(run)) {
      names.add(asWritten(each.subject(), each.parameters(), run));
      // Servers may all have one URL, and then only the commands that start them tell them apart.
      each.settings().entrySet().stream()
          .filter(setting -> setting.getKey().matches("service [^,]+"))
          .forEach(service -> names.add(asWritten(service.getValue(), each.parameters(), run)));
    }
    return "revisions of " + names;
  }

  /** The first case's contenders, of which {@code --git-rev} made a case each. */
  private static List<ContenderHeader> beforeRevisions(Run run) {
    Spec spec = run.provenance().spec();
    if (!spec.cases().isEmpty()) {
      return spec.cases().get(0).contenders().stream()
          .map(it -> new ContenderHeader(it.name(), it.subject(), it.parameters(), it.services()))
          .toList();
    }
    // Release 0.1.0 recorded no spec.
    return run.study().cases().stream().map(header -> header.contenders().get(0)).toList();
  }

  /**
   * A command as it stands among the arguments or in the study file, before its parameters were
   * filled in. Their values change with the cases that a filter or a shard leaves.
   */
  private static String asWritten(String filled, Map<String, String> parameters, Run run) {
    List<String> texts = new ArrayList<>();
    QUOTED_WORD
        .matcher(run.provenance().arguments())
        .results()
        .forEach(word -> texts.add(word.group(1).replace("'\\''", "'")));
    texts.addAll(requireNonNullElse(run.provenance().sources().study(), "").lines().toList());
    for (String text : texts) {
      String whole = Placeholders.fill(text, parameters);
      int start = whole.indexOf(filled);
      int end = text.length() - (whole.length() - start - filled.length());
      String template = start >= 0 && start <= end ? text.substring(start, end) : filled;
      if (!template.equals(filled) && Placeholders.fill(template, parameters).equals(filled)) {
        return template;
      }
    }
    return filled;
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
