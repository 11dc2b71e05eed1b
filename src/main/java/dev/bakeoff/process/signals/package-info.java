/**
 * Signals sent to Bakeoff itself. {@link dev.bakeoff.process.signals.Interruption} turns Ctrl-C
 * into an exception, and {@link dev.bakeoff.process.signals.Pauses} counts the times that Bakeoff
 * was suspended, so that a disturbed trial can be recognised.
 *
 * <p>It may not know what work is interrupted: callers say how theirs is cancelled.
 */
package dev.bakeoff.process.signals;
