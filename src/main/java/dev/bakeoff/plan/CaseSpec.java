package dev.bakeoff.plan;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.model.Caveat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The entries of one case. The first is the baseline. */
public record CaseSpec(
    Map<String, String> parameters, List<ContenderSpec> entries, List<Caveat> caveats) {
  public CaseHeader header(boolean interleaved) {
    return new CaseHeader(
        parameters, entries.stream().map(ContenderSpec::header).toList(), interleaved, caveats);
  }

  public static Stream<ContenderSpec> entriesOf(List<CaseSpec> heats) {
    return heats.stream().flatMap(heat -> heat.entries.stream());
  }
}
