package dev.bakeoff.model;

import java.util.List;

/** All that a journal holds. */
public record Run(StudyHeader study, Provenance provenance, List<CaseRecord> cases) {
  /** This run with more caveats that do not count against a contender. */
  public Run accepting(List<String> codes) {
    return new Run(
        study,
        provenance,
        cases.stream().map(each -> each.with(each.header().accepting(codes))).toList());
  }

  public Run with(Gate gate) {
    return new Run(study.with(gate), provenance, cases);
  }
}
