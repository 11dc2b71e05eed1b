/**
 * Sends the load. A {@code Generator} owns a trial's threads and a {@code Client} for each user,
 * which sends a {@code Workload} at a {@code Pace}. It knows a protocol only by its {@code
 * Feature}s.
 */
package dev.bakeoff.kind.load.generator;
