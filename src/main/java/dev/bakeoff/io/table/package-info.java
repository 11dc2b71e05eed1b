/**
 * Reads CSV and its relatives, for data files, imported results and {@code --var} alike.
 *
 * <p>{@link Table#read} finds the delimiter and the header, and splits the rows. {@link
 * TableNumbers} decides the decimal mark. Where they cannot be sure they refuse, and name one of
 * the {@link TableFlags}. Cells stay text: what a column means, and its type, is for the caller.
 */
package dev.bakeoff.io.table;
