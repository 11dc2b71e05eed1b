/** Reads users' JSON, CSV and YAML files into the neutral tree. */
package dev.bakeoff.format.input;
