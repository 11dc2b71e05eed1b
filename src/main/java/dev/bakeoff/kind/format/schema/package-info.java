/**
 * Infers one schema from the data, for the formats that need one. {@link
 * dev.bakeoff.kind.format.schema.Inference} builds a {@link dev.bakeoff.mapping.Type}, and {@code
 * ProtoSchema}, {@code ThriftSchema} and {@code AvroSchema} translate it to their languages.
 *
 * <p>It may not know the codecs that use a schema, nor what kind of file the data came from.
 */
package dev.bakeoff.kind.format.schema;
