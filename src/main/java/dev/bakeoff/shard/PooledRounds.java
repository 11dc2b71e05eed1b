package dev.bakeoff.shard;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.CaseRecord;
import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.CaveatCode;
import dev.bakeoff.model.Ending;
import dev.bakeoff.model.Fact;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Profiles;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.Trial;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One case, from the rounds that its shards measured. A round stays whole, so it spans no machines.
 */
final class PooledRounds {
  private final Map<Integer, CaseRecord> parts;

  /** By its id, why a contender is out. To be out on one machine is to be out. */
  private final Map<Integer, Trial> out = new LinkedHashMap<>();

  /** {@code parts} has each shard's record, in the order of the shards. */
  PooledRounds(Map<Integer, CaseRecord> parts) {
    this.parts = parts;
  }

  CaseRecord record() {
    // Each machine makes its own builds, and trials on any one of them must count.
    CaseHeader header =
        parts.values().stream()
            .map(CaseRecord::header)
            .min(Comparator.comparing(CaseHeader::identical))
            .orElseThrow();
    parts.forEach(
        (shard, part) ->
            part.trials().stream()
                .filter(trial -> !trial.outcome().ok())
                .forEach(
                    trial ->
                        out.putIfAbsent(
                            trial.contender(),
                            trial.with(
                                trial
                                    .outcome()
                                    .rejected(
                                        trial.outcome().status(),
                                        "on shard " + shard + ": " + trial.outcome().reason())))));
    otherOutput()
        .ifPresent(
            reason ->
                IntStream.range(0, header.contenders().size())
                    .forEach(
                        id ->
                            out.putIfAbsent(
                                id,
                                new Trial(
                                    1,
                                    id,
                                    0,
                                    Outcome.measured(Map.of()).rejected(Status.WRONG, reason)))));
    List<Trial> trials = new ArrayList<>();
    out.values()
        .forEach(
            trial -> trials.add(new Trial(1, trial.contender(), trial.elapsed(), trial.outcome())));
    trials.addAll(rounds(header.contenders().size() - out.size()));
    return new CaseRecord(
        header,
        trials,
        ending(),
        parts.values().stream().map(CaseRecord::profiles).reduce(Profiles.NONE, Profiles::plus));
  }

  /** Each shard's contenders matched that shard's first output. Those outputs must match too. */
  private Optional<String> otherOutput() {
    Map<String, Map.Entry<Integer, String>> models = new HashMap<>();
    for (Map.Entry<Integer, CaseRecord> part : parts.entrySet()) {
      Ending ending = part.getValue().ending();
      for (Map.Entry<String, String> output :
          ending == null ? Set.<Map.Entry<String, String>>of() : ending.outputs().entrySet()) {
        Map.Entry<Integer, String> model =
            models.putIfAbsent(output.getKey(), Map.entry(part.getKey(), output.getValue()));
        if (model != null && !model.getValue().equals(output.getValue())) {
          return Optional.of(
              "its output on shard "
                  + part.getKey()
                  + " differs from that on shard "
                  + model.getKey());
        }
      }
    }
    return Optional.empty();
  }

  /**
   * The complete rounds: every shard's first, then every second, which is about the order of time.
   */
  private List<Trial> rounds(int contenders) {
    Map<Integer, Map<Integer, List<Trial>>> byRoundAndShard = new TreeMap<>();
    parts.forEach(
        (shard, part) ->
            part.trials().stream()
                .filter(trial -> !out.containsKey(trial.contender()))
                .forEach(
                    trial ->
                        byRoundAndShard
                            .computeIfAbsent(trial.round(), round -> new TreeMap<>())
                            .computeIfAbsent(shard, unused -> new ArrayList<>())
                            .add(trial)));
    List<Trial> trials = new ArrayList<>();
    int number = 0;
    for (Map<Integer, List<Trial>> byShard : byRoundAndShard.values()) {
      for (Map.Entry<Integer, List<Trial>> round : byShard.entrySet()) {
        if (round.getValue().size() == contenders) {
          number++;
          for (Trial trial : round.getValue()) {
            trials.add(
                new Trial(
                    number,
                    trial.contender(),
                    trial.elapsed(),
                    trial.outcome().with(Fact.SHARD, round.getKey())));
          }
        }
      }
    }
    return trials;
  }

  /**
   * A shard that was killed after its last trial has lost its output's digest, which resuming
   * cannot bring back.
   */
  private Optional<Caveat> unrecordedOutput() {
    Predicate<CaseRecord> recorded =
        part -> part.ending() != null && !part.ending().outputs().isEmpty();
    if (parts.values().stream().noneMatch(recorded)) {
      return Optional.empty();
    }
    return parts.entrySet().stream()
        .filter(
            part ->
                part.getValue().finished()
                    && !recorded.test(part.getValue())
                    && part.getValue().trials().stream().anyMatch(trial -> trial.outcome().ok()))
        .findFirst()
        .map(
            part ->
                CaveatCode.MISSING_SHARDS.general(
                    "Shard "
                        + part.getKey()
                        + " did not record its output, so that was not compared with the others',"
                        + " and a gate cannot pass. Run it afresh."));
  }

  /** Shards of load keep only some replies' digests, and these may be to other requests. */
  private Optional<Caveat> unsharedOutput() {
    Map<Integer, Set<String>> keys = new TreeMap<>();
    parts.forEach(
        (shard, part) -> {
          if (part.ending() != null && !part.ending().outputs().isEmpty()) {
            keys.put(shard, part.ending().outputs().keySet());
          }
        });
    Map<String, Long> holders =
        keys.values().stream()
            .flatMap(Set::stream)
            .collect(Collectors.groupingBy(key -> key, Collectors.counting()));
    return keys.entrySet().stream()
        .filter(
            own ->
                keys.size() > 1
                    && own.getValue().stream().allMatch(key -> holders.getOrDefault(key, 0L) == 1))
        .findFirst()
        .map(
            own ->
                CaveatCode.PARTLY_COMPARED.general(
                    "Shard "
                        + own.getKey()
                        + " kept no reply to a request that another shard kept, so its contenders"
                        + " were compared only with one another."));
  }

  /** Each caveat once, in the words of the first shard that has it. */
  private List<Caveat> shardsCaveats() {
    Map<String, Caveat> first = new LinkedHashMap<>();
    Map<String, Set<Integer>> shards = new HashMap<>();
    parts.forEach(
        (shard, part) ->
            Stream.concat(
                    part.header().caveats().stream(),
                    part.ending() == null ? Stream.empty() : part.ending().caveats().stream())
                .forEach(
                    caveat -> {
                      String key = caveat.code() + " " + caveat.contender();
                      first.putIfAbsent(key, caveat);
                      shards.computeIfAbsent(key, unused -> new TreeSet<>()).add(shard);
                    }));
    List<Caveat> caveats = new ArrayList<>();
    first.forEach(
        (key, caveat) -> {
          Set<Integer> having = requireNonNull(shards.get(key));
          String others = having.size() > 1 ? ", as on " + (having.size() - 1) + " more" : "";
          caveats.add(
              new Caveat(
                  caveat.code(),
                  caveat.contender(),
                  "On shard " + Collections.min(having) + others + ": " + caveat.message()));
        });
    return caveats;
  }

  private Ending ending() {
    List<Caveat> caveats = shardsCaveats();
    unrecordedOutput().ifPresent(caveats::add);
    unsharedOutput().ifPresent(caveats::add);
    Ending.Reason reason = Ending.Reason.INTERRUPTED;
    if (parts.values().stream().allMatch(CaseRecord::finished)) {
      reason = Ending.Reason.RUNS;
    } else if (parts.values().stream().anyMatch(part -> part.endedBy(Ending.Reason.CUT_SHORT))) {
      reason = Ending.Reason.CUT_SHORT;
    }
    return new Ending(reason, List.copyOf(caveats));
  }
}
