/**
 * Publishes runs to a static history site.
 *
 * <p>{@link Site} works out which files to write from each run's {@link Entry}, and {@link
 * Ancestry} orders the runs. {@link SiteFolder} puts them in a folder, and {@link SiteBranch} on a
 * git branch.
 *
 * <p>A {@link Trend} sorts a study's entries into {@link Track}s, joins the ratios of revisions in
 * a {@link Chain}, and gives the {@link Line}s and {@link Step}s that the pages show. {@link
 * SitePages} fills the templates, and {@link TrendCharts} packs the lines for trend.js.
 *
 * <p>It does not know how trials were measured, and reads a published journal only to make again
 * what was lost.
 */
package dev.bakeoff.site;
