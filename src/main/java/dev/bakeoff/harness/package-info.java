/**
 * Other tools' benchmark runners. A {@link dev.bakeoff.harness.Harness} builds, lists, runs and
 * reads the suite of one {@link dev.bakeoff.harness.Project}, and shares its parser with the
 * importer. How long a trial is, and which trials count, is decided by the kind that uses it.
 *
 * <p>It may not know any kind, or how a study was written.
 */
package dev.bakeoff.harness;
