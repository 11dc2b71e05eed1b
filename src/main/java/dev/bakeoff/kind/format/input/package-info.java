/**
 * Reads users' JSON, CSV and YAML files into the neutral tree. {@link
 * dev.bakeoff.kind.format.input.Documents} is the way in, {@link
 * dev.bakeoff.kind.format.input.Reading} holds the user's choices, and {@link
 * dev.bakeoff.kind.format.input.Source} collects the caveats.
 *
 * <p>It may not know codecs, schemas or workers. It sees only text, which {@code io.TextFile} makes
 * from the bytes.
 */
package dev.bakeoff.kind.format.input;
