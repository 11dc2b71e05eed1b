/** The neutral tree of plain maps, lists and scalars. */
package dev.bakeoff.format.tree;
