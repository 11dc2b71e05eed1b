package dev.bakeoff.model;

import java.util.List;
import java.util.Map;

/**
 * What a run's journal leaves out, and only the machine that ran it keeps. It holds no secret.
 *
 * @param commandLine as it was typed; empty if it holds a secret
 * @param digests of the flags and the files whose hidden values the journal cannot vouch for
 * @param privateInputs the digests of files that the journal does not even name
 * @param values the hidden values that are not secret, by name
 */
public record Withheld(
    List<String> commandLine,
    Map<String, String> digests,
    Map<String, String> privateInputs,
    Map<String, String> values) {

  public static final Withheld NOTHING = new Withheld(List.of(), Map.of(), Map.of(), Map.of());

  public boolean isEmpty() {
    return digests.isEmpty() && privateInputs.isEmpty();
  }
}
