/**
 * Reads and writes the text that people see.
 *
 * <p>{@link Quantities} and {@link Unit} read amounts, and {@link Amounts} writes them. {@link
 * Text} fits text to a terminal, and {@link BadInput} is the one-line error for a user's mistake.
 *
 * <p>It imports no other package of Bakeoff, and does not know about studies or trials.
 */
package dev.bakeoff.text;
