/**
 * Commands as contenders.
 *
 * <p>{@code CommandKind} is the way in. {@code CommandSettings} is one command's typed settings,
 * {@code CommandContender} adds warm-ups and hooks, and {@code CommandRun} runs it once. This
 * package may not know the other kinds, or where its options were written.
 */
package dev.bakeoff.kind.command;
