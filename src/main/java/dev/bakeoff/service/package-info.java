/**
 * Starts, awaits, measures and stops the servers that a study describes.
 *
 * <p>A {@code Service} is the description. {@code Services} gives each contender its {@code
 * Surroundings}, and {@code Supervisor} runs each server under a watchdog. {@code Check} and {@code
 * Readiness} also serve {@code bakeoff wait}. This package may not know YAML, hooks or rounds.
 */
package dev.bakeoff.service;
