package dev.bakeoff.engine;

import dev.bakeoff.model.Lineup;
import java.nio.file.Path;

/**
 * One contender as the user described it, with its case's parameters filled in.
 *
 * @param directory where its commands run, and its files are found
 */
public record Entry(Lineup.Entrant entrant, FlagValues flags, Path directory) {}
