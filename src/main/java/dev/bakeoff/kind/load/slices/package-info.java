/**
 * Load in slices. {@code LoadSlicePolicy} says whether the servers may take turns, and {@code
 * SlicedLoad} takes them.
 */
package dev.bakeoff.kind.load.slices;
