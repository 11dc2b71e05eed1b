package dev.bakeoff.model;

import java.util.Map;

/**
 * A contender as a journal's header describes it.
 *
 * @param subject the command, codec or URL
 * @param settings by name, its options in one spelling, what its services run, and its {@link
 *     #COMMIT}. A template's value is its key in {@link Sources#files}
 */
public record ContenderHeader(
    String name, String subject, Map<String, String> parameters, Map<String, String> settings) {
  public static final String COMMIT = "commit";

  public ContenderHeader(String name, String subject, Map<String, String> parameters) {
    this(name, subject, parameters, Map.of());
  }
}
