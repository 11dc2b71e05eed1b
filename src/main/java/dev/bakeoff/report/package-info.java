/**
 * Turns an analysis into words. The packages below this one lay them out.
 *
 * <p>{@link Sentences} words the verdicts, {@link GateSentences} the gate's decision, and {@link
 * Display} holds the choices of unit, order and colour that all reports share.
 *
 * <p>It does not know how trials were measured, and knows no metric by name: it asks a metric for
 * its traits.
 */
package dev.bakeoff.report;
