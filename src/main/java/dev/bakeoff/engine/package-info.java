/**
 * Runs rounds of trials, and decides their order and when to stop.
 *
 * <p>{@code Engine} runs each {@code CaseRun}, whose {@code Contender}s have one method, until the
 * {@code StoppingRule} is met. The {@code Scheduler} shares a {@code TimeLimit} among the cases.
 * This package may not know what a contender is, nor its options, hooks or services.
 */
package dev.bakeoff.engine;
