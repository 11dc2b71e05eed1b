/** Data formats as contenders. This package plans and starts workers; only they hold the data. */
package dev.bakeoff.format;
