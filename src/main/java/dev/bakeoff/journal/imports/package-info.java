/** Reads other tools' results. An importer is one class, and a line in {@link Imports}. */
package dev.bakeoff.journal.imports;
