package dev.bakeoff.journal;

import dev.bakeoff.model.CaseHeader;
import dev.bakeoff.text.BadInput;

/** Begins a race of a bisection. Later lines refer to it as a case, with the next free number. */
record RaceLine(String type, HeaderLine.Case header) {
  static final String TYPE = "race";

  static RaceLine of(CaseHeader header) {
    return new RaceLine(TYPE, HeaderLine.Case.of(header));
  }

  CaseHeader checked() {
    CaseHeader race = header.header();
    if (!race.comparesRevisions() || race.contenders().size() < 2) {
      throw new BadInput("a race needs two commits or more");
    }
    return race;
  }
}
