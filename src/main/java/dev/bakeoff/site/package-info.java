/**
 * Publishes runs to a static history site.
 *
 * <p>{@link Site} works out which files to write from the {@link Manifest} of {@link
 * PublishedRun}s. {@link SiteFolder} puts them in a folder, and {@link SiteBranch} on a git branch.
 *
 * <p>It does not know how trials were measured, and never reads a published journal again.
 */
package dev.bakeoff.site;
