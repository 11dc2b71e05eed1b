/** Launches, accounts for and kills processes; runs hooks, extracts metrics and compares output. */
package dev.bakeoff.process;
