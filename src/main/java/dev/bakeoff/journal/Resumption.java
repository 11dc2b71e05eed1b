package dev.bakeoff.journal;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Shard;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.model.Withheld;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Decides whether new trials may be pooled with those that a journal has: only like with like. */
public final class Resumption {
  private static final List<String> MACHINE_FACTS = List.of("cpu", "cores", "architecture", "os");
  private static final String ABSENT = "not given";
  private static final String OTHER_CONTENDERS = "it has other contenders";
  private static final int LONGEST_VALUE = 200;

  private Resumption() {}

  /** Refuses a journal that no study could continue. */
  public static void requireResumable(Path file, Run earlier) {
    Spec spec = earlier.provenance().spec();
    if (!spec.isRecorded()) {
      throw cannotResume(
          file, "release 0.1.0 wrote it, and did not record its study in full; start a new run");
    }
    if (spec.options().containsKey(Shard.OPTION) && earlier.study().shard() == null) {
      throw cannotResume(file, "it holds pooled shards; resume those, and pool them again");
    }
  }

  static BadInput cannotResume(Path file, String reason) {
    return new BadInput("cannot resume " + file + ": " + reason);
  }

  /** What differs between the journal's study and this one; empty if nothing does. */
  static Optional<String> obstacle(
      Run earlier, Optional<Withheld> note, StudyHeader study, Provenance now) {
    Provenance before = earlier.provenance();
    Withheld withheld = requireNonNullElse(now.withheld(), Withheld.NOTHING);
    String digest = before.inputs().get(Provenance.UNNAMED_INPUTS);
    boolean unnamed =
        digest != null
            && (digest.equals(Provenance.MASKED)
                || !digest.equals(now.inputs().get(Provenance.UNNAMED_INPUTS)));
    if (note.isEmpty() && (unnamed || !withheld.digests().isEmpty())) {
      return Optional.of(
          (unnamed
                  ? "it depends on uncommitted files that may have changed"
                  : withheld.digests().keySet().iterator().next()
                      + " has a value that journals hide")
              + ", and "
              + LocalNotes.folder()
              + " has no note of this run to compare with; start a new run, unless the machine"
              + " that began this one has the note");
    }
    return changedStudyFile(before, now)
        .or(() -> changedSpec(before.spec(), now.spec()))
        .or(() -> lowerLimit(earlier, now.spec().limits()))
        .or(
            () ->
                changed(shared(MACHINE_FACTS, before.machine()), before.machine(), now.machine())
                    .map(change -> "this is another machine: " + change))
        .or(() -> changedInput(before.inputs(), now.inputs()))
        .or(() -> note.flatMap(kept -> changedInPrivate(kept, withheld)))
        .or(
            () ->
                changed(shared(now.tools().keySet(), before.tools()), before.tools(), now.tools()))
        .or(() -> changedContenders(earlier.study(), study));
  }

  /** An edit of the file is named as that, and not by its first effect on the spec. */
  private static Optional<String> changedStudyFile(Provenance before, Provenance now) {
    Map<String, String> file = new HashMap<>(now.inputs());
    file.keySet().removeIf(input -> !input.equals(now.spec().wording().file()));
    return changedInput(before.inputs(), file);
  }

  private static Optional<String> changedSpec(Spec before, Spec now) {
    Map<String, String> was = before.identity();
    Map<String, String> is = now.identity();
    Set<String> parts = new LinkedHashSet<>(was.keySet());
    parts.addAll(is.keySet());
    return changed(parts, was, is)
        .or(
            () ->
                Optional.of(OTHER_CONTENDERS)
                    .filter(unused -> !before.cases().equals(now.cases())));
  }

  private static Optional<String> lowerLimit(Run earlier, Map<String, Spec.Limit> now) {
    Map<String, Spec.Limit> before = earlier.provenance().spec().limits();
    for (Map.Entry<String, Spec.Limit> limit : now.entrySet()) {
      Spec.Limit was = before.get(limit.getKey());
      Spec.Limit is = limit.getValue();
      if (was != null && is.amount() < was.amount()) {
        return Optional.of(
            Spec.flag(limit.getKey())
                + " was "
                + was.text()
                + " and is now "
                + is.text()
                + "; it may only grow");
      }
    }
    int fewest =
        earlier.cases().stream()
            .mapToInt(record -> record.trials().stream().mapToInt(Trial::round).max().orElse(0))
            .min()
            .orElse(0);
    Spec.Limit runs = now.get(Spec.RUNS);
    return runs != null && !runs.equals(before.get(Spec.RUNS)) && runs.amount() < fewest
        ? Optional.of(
            "it has "
                + fewest
                + " rounds already, and --runs "
                + runs.text()
                + " is their total, not how many to add")
        : Optional.empty();
  }

  /** An older journal may lack a fact that is recorded today. */
  private static List<String> shared(Collection<String> keys, Map<String, String> before) {
    return keys.stream().filter(before::containsKey).toList();
  }

  private static Optional<String> changed(
      Collection<String> keys, Map<String, String> before, Map<String, String> now) {
    return keys.stream()
        .filter(key -> !Objects.equals(before.get(key), now.get(key)))
        .findFirst()
        .map(
            key ->
                key
                    + " was "
                    + Text.cut(before.getOrDefault(key, ABSENT), LONGEST_VALUE)
                    + " and is now "
                    + Text.cut(now.getOrDefault(key, ABSENT), LONGEST_VALUE));
  }

  private static Optional<String> changedInPrivate(Withheld before, Withheld now) {
    return now.digests().keySet().stream()
        .filter(name -> !Objects.equals(before.digests().get(name), now.digests().get(name)))
        .findFirst()
        .map(name -> "in " + name + ", the text masked as *** has changed")
        .or(() -> changedInput(before.privateInputs(), now.privateInputs()));
  }

  private static Optional<String> changedInput(
      Map<String, String> before, Map<String, String> now) {
    return shared(now.keySet(), before).stream()
        // The note tells a new file, which is harmless, from one that has changed.
        .filter(input -> !input.equals(Provenance.UNNAMED_INPUTS))
        .filter(input -> !Objects.equals(before.get(input), now.get(input)))
        .findFirst()
        .map(input -> input + " has changed");
  }

  private static Optional<String> changedContenders(StudyHeader before, StudyHeader now) {
    if (!before.kind().equals(now.kind()) || !names(before).equals(names(now))) {
      return Optional.of(OTHER_CONTENDERS);
    }
    return isPortable(before) == isPortable(now)
        ? Optional.empty()
        : Optional.of("it was measured with another launcher; see BAKEOFF_LAUNCHER");
  }

  private static List<List<String>> names(StudyHeader study) {
    return study.cases().stream().map(CaseHeader::names).toList();
  }

  private static boolean isPortable(StudyHeader study) {
    return study.cases().stream()
        .flatMap(header -> header.caveats().stream())
        .anyMatch(caveat -> caveat.is(CaveatCode.PORTABLE_LAUNCHER));
  }
}
