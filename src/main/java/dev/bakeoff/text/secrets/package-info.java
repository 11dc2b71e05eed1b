/**
 * Masks passwords and tokens before text leaves Bakeoff.
 *
 * <p>{@link Secrets} holds the process's one {@link Masker}, which recognises a secret by its name
 * ({@link SecretNames}) or by what stands before it ({@link SecretPatterns}). {@link MaskingStream}
 * masks a child's output.
 *
 * <p>It does not know where text comes from or goes; whoever writes text must ask for it to be
 * masked.
 */
package dev.bakeoff.text.secrets;
