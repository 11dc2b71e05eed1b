/**
 * What any kind does around a trial: hooks, the user's own metrics, and checks of output.
 *
 * <p>The main types are {@code Hooks}, {@code Setups}, {@code Relinks}, {@code OwnMetrics} and
 * {@code SameOutput}. This package may not know options, rounds or services.
 */
package dev.bakeoff.trial;
