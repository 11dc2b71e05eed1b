/**
 * Turns a command line into a {@code StudySpec} or another subcommand's work, and a result into an
 * exit code.
 *
 * <p>{@code Subcommands} is the table, {@code ArgumentParser} the only user of picocli, and {@code
 * Reporter} prints and exports. This package may not know YAML, or any one kind.
 */
package dev.bakeoff.cli;
