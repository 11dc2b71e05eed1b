package dev.bakeoff.model;


import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who meets in one case. The first entrant is the baseline.
 *
 * @param interleaved whether trials of one round were run together, and so can be paired
 * @param caveats what is doubtful before anything is measured
 * @param primary the metric that decides this case, or null if that is the study's own
 */
public record Lineup(
    Map<String, String> parameters,
    List<Entrant> entrants,
    boolean interleaved,
    List<Caveat> caveats,
    @Nullable String primary) {
  public Lineup(
      Map<String, String> parameters,
      List<Entrant> entrants,
      boolean interleaved,
      List<Caveat> caveats) {
    this(parameters, entrants, interleaved, caveats, null);
  }

  /**
   * A contender as the journal knows it.
   *
   * @param subject the command, codec or URL
   */
  public record Entrant(String name, String subject, Map<String, String> parameters) {}

  public Lineup with(Caveat caveat) {
    return new Lineup(
        parameters,
        entrants,
        interleaved,
        Stream.concat(caveats.stream(), Stream.of(caveat)).toList(),
        primary);
  }

  /** This case with a primary metric of its own; null gives it the study's again. */
  public Lineup decidedBy(@Nullable String metric) {
    return new Lineup(parameters, entrants, interleaved, caveats, metric);
  }

  public List<String> names() {
    return entrants.stream().map(Entrant::name).toList();
  }

  /** The parameters as {@code a=1, b=2}; empty where there are none. */
  public String label() {
    return label(parameters);
  }

  public static String label(Map<String, String> parameters) {
    return parameters.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + entry.getValue())
        .collect(joining(", "));
  }
}
