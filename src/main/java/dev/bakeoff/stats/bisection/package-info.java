/**
 * What a bisection's races show, and which race is due next.
 *
 * <p>A {@code RaceResult} has a {@code Leg} between each commit and the next. {@code Ends} chooses
 * the case to follow, and a {@code Search} splits the {@code Span}s of one history. {@code
 * Bisection} plays a journal's races through these, so a report and a resumed run see the same.
 */
package dev.bakeoff.stats.bisection;
