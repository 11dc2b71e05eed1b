/**
 * Fits JSON's values to a schema, for the formats that are compared and for gRPC's messages. {@code
 * Trees} gives typed views of the values, {@code Values} has the rules that all schema languages
 * share, and a {@code Misfit} says where a value breaks one. A {@code Type} is a schema's shape.
 */
package dev.bakeoff.mapping;
