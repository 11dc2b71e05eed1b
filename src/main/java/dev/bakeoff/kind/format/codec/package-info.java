/**
 * The built-in codecs and compressors, listed in {@link dev.bakeoff.kind.format.codec.Codecs} and
 * {@link dev.bakeoff.kind.format.codec.Compressor}. So that they compare fairly, all follow one
 * rule: library objects and working buffers are kept between calls, and each call returns a new
 * array or a new tree.
 *
 * <p>It may not know where the data came from, nor how a codec is checked or timed.
 */
package dev.bakeoff.kind.format.codec;
