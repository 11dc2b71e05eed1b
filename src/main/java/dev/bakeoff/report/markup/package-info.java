/**
 * Lays blocks out in Markdown, AsciiDoc or Org.
 *
 * <p>{@link MarkupRenderer} writes them in a {@link Markup}, which keeps users' text inert. {@link
 * CommentRenderer} cuts Markdown down to the size of a comment on a pull request.
 *
 * <p>It knows nothing but the blocks.
 */
package dev.bakeoff.report.markup;
