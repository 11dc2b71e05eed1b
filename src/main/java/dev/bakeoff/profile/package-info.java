/**
 * Sampling for {@code --explain}. A {@link dev.bakeoff.profile.Sampling} surrounds one trial, and
 * each {@link dev.bakeoff.profile.Sampler} gives it the stacks of one runtime.
 */
package dev.bakeoff.profile;
