package dev.bakeoff.model;

import java.util.List;

/** All that a journal holds. */
public record Run(StudyHeader study, Provenance provenance, List<CaseRecord> cases) {}
