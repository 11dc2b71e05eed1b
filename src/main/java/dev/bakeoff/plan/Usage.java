package dev.bakeoff.plan;

/**
 * What the help says about a subcommand, beside its options.
 *
 * @param job a few words for the list of subcommands
 * @param argument stands for its arguments, as {@code URL...} does; empty if it takes none
 */
public record Usage(
    String job, String description, String example, String argument, String argumentHelp) {}
