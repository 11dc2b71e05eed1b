/**
 * Turns an analysis into sentences and tables.
 *
 * <p>{@link Sentences} words the verdicts and {@link GateSentences} the gate's decision. {@link
 * ResultTable} and {@link RequestTable} build a case's tables, each {@code Listing} class builds a
 * further one, and {@link Flaws} lists failures and caveats. {@link Display} holds the choices of
 * unit and order that all reports share.
 *
 * <p>{@code outline} puts these in order as a list of {@code block}s, which {@code terminal},
 * {@code markup} and {@code html} lay out.
 *
 * <p>It does not know how trials were measured, and knows no metric by name: it asks a metric for
 * its traits.
 */
package dev.bakeoff.report;
