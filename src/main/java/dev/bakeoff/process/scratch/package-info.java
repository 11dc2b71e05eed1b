/**
 * Temporary folders. {@link dev.bakeoff.process.scratch.Folders} creates and deletes them, and
 * {@link dev.bakeoff.process.scratch.Scratch} removes those of runs that were killed and notices a
 * full disk.
 *
 * <p>It may not know what the files in them are for.
 */
package dev.bakeoff.process.scratch;
