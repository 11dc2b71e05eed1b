package dev.bakeoff.stats;

import dev.bakeoff.model.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A box of a differential flame graph. Its times include its callees', and are shares of the
 * baseline's whole time.
 *
 * @param cause null unless this box holds a part of a clear change
 */
public record StackChange(
    Frame frame,
    double baseline,
    double contender,
    @Nullable Cause cause,
    List<StackChange> callees) {}
