/**
 * Reads other tools' results. An importer turns a file into {@link ImportedContender}, and has a
 * line in {@link Recogniser}. {@link Arrangement} then makes cases of them.
 */
package dev.bakeoff.importer;
