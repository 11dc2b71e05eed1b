/**
 * What a report says, before it is laid out.
 *
 * <p>A report is a list of {@link Block}s. A {@link Table}'s {@link Cell}s hold finished text and
 * know what it stands for, such as a {@link Standing}. An {@link Exhibit} is a block that only a
 * page can show.
 *
 * <p>No text here is escaped, and nothing here knows how a figure was worked out.
 */
package dev.bakeoff.report.block;
