package dev.bakeoff.journal;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.model.Trial;
import dev.bakeoff.model.Withheld;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Decides whether new trials may be pooled with those that a journal has: only like with like. */
final class Resumption {
  private static final List<String> MACHINE_FACTS = List.of("cpu", "cores", "architecture", "os");
  private static final String ABSENT = "not given";

  private Resumption() {}

  /** What differs between the journal's study and this one; empty if nothing does. */
  static Optional<String> obstacle(
      Run earlier, Optional<Withheld> note, StudyHeader study, Provenance now) {
    Provenance before = earlier.provenance();
    Set<String> flags = new TreeSet<>(before.settings().keySet());
    flags.addAll(now.settings().keySet());
    flags.removeAll(Settings.LIMITS);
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
    return changed(flags, before.settings(), now.settings())
        .or(() -> lowerLimit(earlier, now.settings()))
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

  private static Optional<String> lowerLimit(Run earlier, Map<String, String> now) {
    Map<String, String> before = earlier.provenance().settings();
    for (String flag : Settings.LIMITS) {
      String was = before.get(flag);
      String is = now.get(flag);
      if (was != null && is != null && Settings.amount(flag, is) < Settings.amount(flag, was)) {
        return Optional.of(flag + " was " + was + " and is now " + is + "; it may only grow");
      }
    }
    int fewest =
        earlier.cases().stream()
            .mapToInt(record -> record.trials().stream().mapToInt(Trial::round).max().orElse(0))
            .min()
            .orElse(0);
    String runs = now.get("--runs");
    return runs != null
            && !runs.equals(before.get("--runs"))
            && Settings.amount("--runs", runs) < fewest
        ? Optional.of(
            "it has "
                + fewest
                + " rounds already, and --runs "
                + runs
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
                    + before.getOrDefault(key, ABSENT)
                    + " and is now "
                    + now.getOrDefault(key, ABSENT));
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
      return Optional.of("it has other contenders");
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
