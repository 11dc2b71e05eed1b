/**
 * Keeps values out of the text that leaves Bakeoff.
 *
 * <p>{@link AllowList} decides which values of variables and headers are published. A study's
 * {@link Masker} hides the others, and those that are secret by name ({@link SecretNames}) or by
 * shape. {@link MaskedFiles} masks a server's configuration, and {@link MaskingStream} a child's
 * output.
 *
 * <p>Nothing here is shared between studies. The code that saves or prints a text is handed the
 * study's masker, and all code before it works with plain text.
 *
 * <p>Mask a text before you quote, encode or shorten it. Where an excerpt has to be cut first, mark
 * the cut with "…", so that the masker finds the part of a secret beside it.
 */
package dev.bakeoff.secret;
