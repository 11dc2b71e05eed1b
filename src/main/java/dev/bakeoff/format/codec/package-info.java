/**
 * The built-in codecs and compressors. All follow one rule: library objects and working buffers are
 * kept between calls, and each call returns a new array or a new tree.
 */
package dev.bakeoff.format.codec;
