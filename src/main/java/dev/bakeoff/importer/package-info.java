/**
 * Reads other tools' results as a run.
 *
 * <p>{@link Imports} is the way in. An importer turns a file into {@link ImportedContender}s, and
 * has a line in {@link Recogniser}. {@link Metrics} settles units and directions, and {@link
 * Arrangement} makes the cases.
 *
 * <p>It measures nothing, and does not know how a run is reported.
 */
package dev.bakeoff.importer;
