package dev.bakeoff.plan;

import dev.bakeoff.process.RunContext;
import dev.bakeoff.trial.Hooks;
import java.util.function.IntSupplier;

/**
 * What a contender is given for its trials.
 *
 * @param hooks the contender's own. Its setup and cleanup are run for it; it runs the others
 * @param warmedUp to be called when the warm-up is over, so that its services are measured from
 *     then
 * @param measured to be called when the measured work is over, where a profiled trial's services
 *     count only until then
 * @param setups a number that changes whenever its setup has run again, which undoes a warm-up
 */
public record TrialContext(
    RunContext context, Hooks hooks, Runnable warmedUp, Runnable measured, IntSupplier setups) {}
