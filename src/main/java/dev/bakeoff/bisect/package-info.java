/**
 * Finds the commits that changed a figure.
 *
 * <p>{@code Histories} reads the commits from git. The {@code Bisector} asks {@code
 * stats.bisection} what is to be done next, and has {@code runner.Races} do it.
 */
package dev.bakeoff.bisect;
