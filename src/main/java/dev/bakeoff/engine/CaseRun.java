package dev.bakeoff.engine;

import dev.bakeoff.model.CaseHeader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lineup with a contender for each entrant.
 *
 * @param comparesOutput whether the first output seen becomes the one that the others must match
 * @param notice something to tell the user along with the first forecast of the time
 */
public record CaseRun(
    CaseHeader header,
    List<Contender> contenders,
    boolean comparesOutput,
    @Nullable String notice) {}
