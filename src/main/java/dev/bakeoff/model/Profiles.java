package dev.bakeoff.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What {@code --explain} sampled in one case. These rounds never enter its verdict.
 *
 * @param metric the time that the stacks make up
 * @param batches each has one round, or several in a row, with a profile by each contender's id
 * @param problems by a contender's id, why it could not be sampled and what to do
 */
public record Profiles(
    String metric, List<Map<Integer, Profile>> batches, Map<Integer, String> problems) {
  public static final Profiles NONE = new Profiles("", List.of(), Map.of());

  public boolean isEmpty() {
    return batches.isEmpty() && problems.isEmpty();
  }

  /** With later rounds, or another shard's. A problem that those did not have is over. */
  public Profiles plus(Profiles more) {
    Map<Integer, String> all = new TreeMap<>(problems);
    more.batches.forEach(batch -> all.keySet().removeAll(batch.keySet()));
    all.putAll(more.problems);
    return new Profiles(
        more.isEmpty() ? metric : more.metric,
        Stream.concat(batches.stream(), more.batches.stream()).toList(),
        all);
  }

  /** All the samples of one contender. */
  public Profile of(int contender) {
    return Profile.sum(
        batches.stream().map(batch -> batch.getOrDefault(contender, Profile.EMPTY)).toList());
  }

  /** These with each profile rewritten. */
  public Profiles mapped(UnaryOperator<Profile> rewrite) {
    return mappedByContender((contender, profile) -> rewrite.apply(profile));
  }

  /** The same, where that depends on the contender's id. */
  public Profiles mappedByContender(BiFunction<Integer, Profile, Profile> rewrite) {
    List<Map<Integer, Profile>> mapped = new ArrayList<>();
    for (Map<Integer, Profile> batch : batches) {
      Map<Integer, Profile> copy = new TreeMap<>(batch);
      copy.replaceAll(rewrite);
      mapped.add(copy);
    }
    return new Profiles(metric, mapped, problems);
  }
}
