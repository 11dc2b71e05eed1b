/**
 * Publishes runs to a static history site.
 *
 * <p>{@link Site} works out which files to write from each run's {@link Entry}, and {@link History}
 * orders the runs. {@link SiteFolder} puts them in a folder, and {@link SiteBranch} on a git
 * branch.
 *
 * <p>It does not know how trials were measured, and reads a published journal only to make again
 * what was lost.
 */
package dev.bakeoff.site;
