package dev.bakeoff.shard;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.journal.LocalNotes;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Shard;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.Withheld;
import dev.bakeoff.text.Text;
import dev.bakeoff.text.Words;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells whether two shards are of one study, at one revision. */
final class ShardLikeness {
  private static final String OTHER_CASES = "it has other cases or contenders";

  private ShardLikeness() {}

  /** The first thing that differs, if any does. */
  static Optional<String> difference(Run one, Run other) {
    Spec spec = one.provenance().spec();
    Spec otherSpec = other.provenance().spec();
    if (spec.isRecorded() != otherSpec.isRecorded()) {
      return Optional.of("another release wrote it");
    }
    Sources sources = one.provenance().sources();
    Sources otherSources = other.provenance().sources();
    if (sources.study() != null
        && otherSources.study() != null
        && !sources.study().equals(otherSources.study())) {
      return Optional.of("the study file differs");
    }
    Map<String, Object> mine = identity(one);
    Map<String, Object> theirs = identity(other);
    Set<String> names = new LinkedHashSet<>(mine.keySet());
    names.addAll(theirs.keySet());
    for (String name : names) {
      if (!Objects.equals(mine.get(name), theirs.get(name))) {
        return Optional.of(
            name
                + " is "
                + Text.cut(String.valueOf(theirs.getOrDefault(name, "not given")), 100)
                + ", not "
                + Text.cut(String.valueOf(mine.getOrDefault(name, "left out")), 100));
      }
    }
    if (!spec.cases().equals(otherSpec.cases())) {
      return Optional.of(OTHER_CASES);
    }
    if (sources.commit() != null
        && otherSources.commit() != null
        && !sources.commit().equals(otherSources.commit())) {
      return Optional.of(
          "it ran at the commit " + otherSources.commitText() + ", not " + sources.commitText());
    }
    boolean oneCommit =
        Stream.of(sources, otherSources)
            .allMatch(each -> each.commit() != null && !each.hasUncommittedChanges());
    return otherInputs(one, other)
        .filter(
            name -> !oneCommit || Provenance.isRevision(name) || sources.files().containsKey(name))
        .findFirst()
        .map(name -> name + " differs")
        .or(() -> otherHiddenValue(one, other))
        .or(() -> otherCases(one, other));
  }

  /** Journals have no trace of hidden values, but this machine may have notes of both runs. */
  private static Optional<String> otherHiddenValue(Run one, Run other) {
    Map<String, String> mine = LocalNotes.of(one.provenance()).orElse(Withheld.NOTHING).values();
    Map<String, String> theirs =
        LocalNotes.of(other.provenance()).orElse(Withheld.NOTHING).values();
    return mine.entrySet().stream()
        .filter(own -> !theirs.getOrDefault(own.getKey(), own.getValue()).equals(own.getValue()))
        .findFirst()
        .map(own -> "the value of " + own.getKey() + " differs");
  }

  static Optional<String> otherInput(Run one, Run other) {
    return otherInputs(one, other).findFirst();
  }

  /** A shard hashes only the files of its own cases. */
  private static Stream<String> otherInputs(Run one, Run other) {
    Map<String, String> theirs = other.provenance().inputs();
    return one.provenance().inputs().entrySet().stream()
        .filter(input -> !input.getKey().equals(Provenance.UNNAMED_INPUTS))
        .filter(
            input ->
                !theirs.getOrDefault(input.getKey(), input.getValue()).equals(input.getValue()))
        .map(Map.Entry::getKey);
  }

  private static Optional<String> otherCases(Run one, Run other) {
    Function<Run, List<?>> cases =
        run ->
            run.study().cases().stream()
                .map(header -> List.of(header.parameters(), header.names()))
                .toList();
    boolean bothHaveAll =
        one.study().roundShard().isPresent() && !one.cases().isEmpty() && !other.cases().isEmpty();
    return bothHaveAll && !cases.apply(one).equals(cases.apply(other))
        ? Optional.of(OTHER_CASES)
        : Optional.empty();
  }

  private static Map<String, Object> identity(Run run) {
    Shard shard = requireNonNull(run.study().shard());
    Map<String, Object> identity = new LinkedHashMap<>();
    identity.put("the kind", run.study().kind());
    identity.put("the number of shards", shard.count());
    Spec spec = run.provenance().spec();
    identity.putAll(spec.isRecorded() ? spec.identity() : run.provenance().settings());
    spec.limits().forEach((name, limit) -> identity.put(Spec.flag(name), limit.text()));
    identity.remove(Spec.flag(Shard.OPTION));
    identity.put("--shard-by", Words.of(shard.by()));
    run.provenance()
        .tools()
        .forEach(
            (name, version) -> {
              if (Provenance.isRevision(name)) {
                identity.put(name, version);
              }
            });
    if (shard.by() == Shard.By.CASES) {
      identity.put("the number of cases", shard.cases());
    }
    return identity;
  }
}
