/**
 * What the connections saw. Each thread fills {@code Counts} of its own, which are added up once a
 * phase is over.
 */
package dev.bakeoff.kind.load.counts;
