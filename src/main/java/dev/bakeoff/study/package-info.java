/**
 * Turns a YAML file into a {@code StudySpec}, and gives the JSON Schema of such files.
 *
 * <p>{@code StudyFile} reads the top and the section, {@code ContenderKeys} the contenders, and
 * {@code Item} is a YAML value with its line. This package may not know the command line or any one
 * kind, and it runs nothing.
 */
package dev.bakeoff.study;
