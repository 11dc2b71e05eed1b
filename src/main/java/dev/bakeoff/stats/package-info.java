/** Pure functions from trials to estimates, verdicts and caveats. */
package dev.bakeoff.stats;
