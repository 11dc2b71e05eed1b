/**
 * What the contenders of a study can be. Each package below this one is a kind, with a {@code
 * ContenderKind} as its way in. No kind knows another.
 *
 * <p>A new kind is such a package and a line in {@code Kinds.ALL}. Its {@code prepare} turns each
 * {@code StagedCase} into a case for the engine with {@code toRun}, whose {@code Contender}s each
 * measure one trial and return an {@code Outcome}. That gives it a subcommand and a section in
 * study files, with parameters, services, resuming, shards, the gate and every report. It asks for
 * the rest:
 *
 * <ul>
 *   <li>For setups and cleanups, add {@code TrialOptions.SETUP} and {@code CLEANUP} to its options.
 *       For the hooks of each trial, add those too and call {@code trial.hooks().around}.
 *   <li>For {@code --git-rev} on its command line, add {@code StudyOptions.GIT_REV} and work in
 *       {@code spec.directory()}.
 *   <li>For slices, add {@code TrialOptions.ORDER}, give the case {@code staged.slicing}, and use
 *       the trial's {@code Turns}.
 *   <li>To leave out what other programs disturbed, give {@code outcome.ifUnqueued} the times
 *       without their queueing. If those cannot be told, call {@code turns.needQuiet}.
 *   <li>For {@code --explain}, put a {@code Sampling} around the trial when {@code
 *       turns.isProfiled()}.
 *   <li>To keep a build out of the budget, run it in {@code trial.context().building}.
 *   <li>To time calls inside a process, use the package {@code worker}.
 * </ul>
 */
package dev.bakeoff.kind;
