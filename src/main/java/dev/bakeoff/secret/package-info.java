/**
 * Keeps values out of the text that leaves Bakeoff.
 *
 * <p>{@link AllowList} decides which values of variables and headers are published. {@link Secrets}
 * holds the process's one {@link Masker}, which hides the others, and those that are secret by name
 * ({@link SecretNames}) or by shape. {@link MaskingStream} masks a child's output.
 *
 * <p>It does not know where text comes from or goes; whoever writes text must ask for it to be
 * masked.
 */
package dev.bakeoff.secret;
