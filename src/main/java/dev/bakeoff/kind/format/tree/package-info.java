/**
 * The neutral tree of plain maps, lists and scalars, which every input is read into and every codec
 * must give back. {@link dev.bakeoff.kind.format.tree.Difference} compares two trees, {@link
 * dev.bakeoff.kind.format.tree.Records} finds a document's records, and {@link
 * dev.bakeoff.mapping.Trees} spells paths.
 *
 * <p>It may not know any file syntax, schema or codec.
 */
package dev.bakeoff.kind.format.tree;
