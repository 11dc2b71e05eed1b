/**
 * The immutable records that every other package shares.
 *
 * <p>A {@link Run} is all that a journal holds: a {@link StudyHeader}, a {@link Provenance}, and a
 * {@link CaseRecord} of {@link Trial}s for each case. A trial's {@link Outcome} has a value for
 * each {@link Metric}, and may have {@link Caveat}s, whose codes are in {@link CaveatCode}.
 * Whatever else it showed is its {@link Evidence}, which has a typed value for each {@link Fact}.
 *
 * <p>It imports no other package of Bakeoff, and does not know how its records are measured, saved
 * or shown.
 */
package dev.bakeoff.model;
