/**
 * The options of {@code bakeoff load}, and the checks of what they mean together. {@code
 * LoadOptions} says how much load, {@code TrafficOptions} which requests, and {@code Destinations}
 * where to.
 */
package dev.bakeoff.kind.load.options;
