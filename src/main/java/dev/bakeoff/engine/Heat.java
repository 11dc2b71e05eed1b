package dev.bakeoff.engine;

import dev.bakeoff.model.Lineup;
import java.util.List;
import java.util.Map;

/** The entries of one case. The first is the baseline. */
public record Heat(Map<String, String> parameters, List<Entry> entries) {
  public Lineup lineup(boolean interleaved) {
    return new Lineup(
        parameters, entries.stream().map(Entry::entrant).toList(), interleaved, List.of());
  }
}
