/** Saves, reads and imports trials. */
package dev.bakeoff.journal;
