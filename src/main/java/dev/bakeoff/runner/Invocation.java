package dev.bakeoff.runner;

import dev.bakeoff.journal.Settings;
import java.util.List;

/**
 * How a study was asked for, as its journal records it.
 *
 * @param settings the text of each flag that shapes the measurement, which a resumed run must
 *     repeat
 */
public record Invocation(List<String> commandLine, Settings settings) {}
