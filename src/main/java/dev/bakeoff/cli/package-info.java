/** Flags in, exit code out. */
package dev.bakeoff.cli;
