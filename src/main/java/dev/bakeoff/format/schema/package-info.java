/** Infers one schema from the data, and writes it for Protocol Buffers, Thrift and Avro. */
package dev.bakeoff.format.schema;
