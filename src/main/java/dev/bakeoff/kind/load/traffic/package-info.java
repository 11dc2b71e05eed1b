/**
 * Which request comes next. A contender's {@link dev.bakeoff.kind.load.traffic.Traffic} is a mix, a
 * scenario or a {@link dev.bakeoff.kind.load.traffic.Replay}, and each {@link
 * dev.bakeoff.kind.load.traffic.User} works through it, with values from the trial's {@link
 * dev.bakeoff.kind.load.traffic.Sequence}.
 *
 * <p>It may not know options, pacing or figures.
 */
package dev.bakeoff.kind.load.traffic;
