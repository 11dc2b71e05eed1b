package dev.bakeoff.shard;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Gate;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.model.Run;
import dev.bakeoff.model.Shard;
import dev.bakeoff.model.Sources;
import dev.bakeoff.model.Spec;
import dev.bakeoff.model.StudyHeader;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pools the shards of one study into one run. */
public final class Shards {
  private final Map<Integer, Named> byIndex = new TreeMap<>();
  private final Named first;

  /** A shard's journal, and what messages call it. */
  public record Named(String name, Run run) {
    Shard shard() {
      return requireNonNull(run.study().shard());
    }
  }

  private Shards(List<Named> given) {
    first = Collections.min(given, Comparator.comparingInt(each -> each.shard().index()));
    for (Named each : given) {
      Optional<String> difference = ShardLikeness.difference(first.run, each.run);
      if (difference.isPresent()) {
        throw new BadInput(
            each.name
                + " is not a shard of the same study as "
                + first.name
                + ": "
                + difference.get());
      }
      Named twin = byIndex.put(each.shard().index(), each);
      if (twin != null) {
        throw new BadInput(
            "shard "
                + each.shard().name()
                + " is given twice, as "
                + twin.name
                + " and as "
                + each.name);
      }
    }
  }

  /** Throws {@link BadInput} if they are not different shards of one study. */
  public static Run pool(List<Named> given) {
    return new Shards(given).pool();
  }

  private Run pool() {
    List<Caveat> caveats = Stream.concat(missing().stream(), otherFiles().stream()).toList();
    List<CaseRecord> cases = new ArrayList<>();
    for (CaseRecord record : first.shard().by() == Shard.By.CASES ? dealtCases() : pooledRounds()) {
      CaseHeader header = record.header();
      for (Caveat caveat : caveats) {
        header = header.with(caveat);
      }
      cases.add(record.with(header));
    }
    if (cases.isEmpty()) {
      throw new BadInput("these shards had nothing to measure; give the others too");
    }
    StudyHeader study = first.run.study();
    double launchCost = runs().mapToDouble(run -> run.study().launchCost()).max().orElse(0);
    return new Run(
        new StudyHeader(
            study.kind(),
            study.title(),
            study.primary(),
            study.margin(),
            launchCost,
            cases.stream().map(CaseRecord::header).toList(),
            null,
            strictestGate()),
        provenance(),
        cases);
  }

  private Gate strictestGate() {
    List<Gate> gates = runs().map(run -> run.study().gate()).toList();
    return new Gate(
        gates.stream().flatMap(gate -> gate.limits().stream()).toList(),
        gates.stream().anyMatch(Gate::failIfUndecided),
        gates.stream().anyMatch(Gate::allowNotInterleaved));
  }

  private Stream<Run> runs() {
    return byIndex.values().stream().map(Named::run);
  }

  private List<CaseRecord> dealtCases() {
    Map<Integer, CaseRecord> byPlace = new TreeMap<>();
    for (Named each : byIndex.values()) {
      for (int i = 0; i < each.run.cases().size(); i++) {
        byPlace.put(each.shard().placeOf(i + 1), each.run.cases().get(i));
      }
    }
    return List.copyOf(byPlace.values());
  }

  private List<CaseRecord> pooledRounds() {
    // With more shards than rounds, some have no cases.
    List<Named> measured =
        byIndex.values().stream().filter(each -> !each.run.cases().isEmpty()).toList();
    List<CaseRecord> cases = new ArrayList<>();
    for (int i = 0; !measured.isEmpty() && i < measured.get(0).run.cases().size(); i++) {
      Map<Integer, CaseRecord> parts = new TreeMap<>();
      for (Named each : measured) {
        parts.put(each.shard().index(), each.run.cases().get(i));
      }
      cases.add(new PooledRounds(parts).record());
    }
    return cases;
  }

  private Optional<Caveat> missing() {
    List<String> gaps = new ArrayList<>();
    for (int index = 1; index <= first.shard().count(); index++) {
      Named given = byIndex.get(index);
      if (given == null || !given.run.cases().stream().allMatch(CaseRecord::finished)) {
        gaps.add("shard " + index + (given == null ? " is missing" : " is unfinished"));
      }
    }
    return gaps.isEmpty()
        ? Optional.empty()
        : Optional.of(
            CaveatCode.MISSING_SHARDS.general(
                "Of "
                    + Words.count(first.shard().count(), "shard")
                    + ", "
                    + String.join(", ", Words.firstFew(gaps, 6))
                    + ", so this is not the whole study, and a gate cannot pass. Run or --resume"
                    + " them, and pool them all."));
  }

  /** At one commit, a file can differ only for being built or installed on each machine. */
  private Optional<Caveat> otherFiles() {
    return byIndex.values().stream()
        .flatMap(
            each ->
                ShardLikeness.otherInput(first.run, each.run).stream()
                    .map(
                        file ->
                            CaveatCode.SETTINGS_DIFFER.general(
                                file
                                    + " is not the same file on shards "
                                    + first.shard().index()
                                    + " and "
                                    + each.shard().index()
                                    + ", though the commit is. Build it once, and give it to every"
                                    + " shard.")))
        .findFirst();
  }

  private Provenance provenance() {
    Provenance origin = first.run.provenance();
    // No study has this shard, so a pooled journal cannot be resumed as if it were one machine's.
    Spec spec =
        origin.spec().isRecorded()
            ? origin.spec().with(Shard.OPTION, "all of " + first.shard().count())
            : Spec.NONE;
    Map<String, String> settings = new TreeMap<>(origin.settings());
    settings.remove(Spec.flag(Shard.OPTION));
    String ids = runs().map(run -> run.provenance().id()).collect(joining());
    return new Provenance(
        origin.id().replaceFirst("-[^-]*$", "") + "-" + Hashes.sha256(ids).substring(0, 8),
        runs().map(run -> run.provenance().started()).min(Comparator.naturalOrder()).orElseThrow(),
        origin.seed(),
        origin.commandLine(),
        spec,
        settings,
        origin.display(),
        merged(Provenance::machine),
        merged(Provenance::tools),
        merged(Provenance::inputs),
        null,
        new Sources(
            origin.sources().study(),
            merged(each -> each.sources().files()),
            origin.sources().commit(),
            origin.sources().ancestors(),
            runs().allMatch(run -> run.provenance().sources().allowListed())));
  }

  /** Each fact with all the values that it has among the shards. */
  private Map<String, String> merged(Function<Provenance, Map<String, String>> facts) {
    Map<String, Set<String>> values = new LinkedHashMap<>();
    runs()
        .forEach(
            run ->
                facts
                    .apply(run.provenance())
                    .forEach(
                        (name, value) ->
                            values
                                .computeIfAbsent(name, unused -> new LinkedHashSet<>())
                                .add(value)));
    Map<String, String> merged = new LinkedHashMap<>();
    values.forEach(
        (name, all) -> merged.put(name, String.join("; ", Words.firstFew(List.copyOf(all), 8))));
    return merged;
  }
}
