package dev.bakeoff.plan;

import dev.bakeoff.model.Caveat;
import dev.bakeoff.model.Lineup;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The entries of one case. The first is the baseline. */
public record Heat(Map<String, String> parameters, List<Entry> entries, List<Caveat> caveats) {
  public Lineup lineup(boolean interleaved) {
    return new Lineup(
        parameters, entries.stream().map(Entry::entrant).toList(), interleaved, caveats);
  }

  public static Stream<Entry> entriesOf(List<Heat> heats) {
    return heats.stream().flatMap(heat -> heat.entries.stream());
  }
}
