package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import java.time.Instant;
import java.util.List;

/**
 * A stack in which a process was seen.
 *
 * @param stack from the outermost function on; empty if the timed figure does not cover it
 * @param seconds the CPU time that it stands for, or the wait if it ends in {@link Frame#WAITING}
 */
record Sample(long pid, Instant time, List<Frame> stack, double seconds) {}
