package dev.bakeoff.model;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run's journal leaves out, and only the machine that ran it keeps. It holds no secret.
 *
 * @param spec with its hidden values, and only its secrets masked; null if nothing is hidden
 * @param digests of the parts of the spec and the files whose hidden values the journal cannot
 *     vouch for
 * @param privateInputs the digests of files that the journal does not even name
 * @param values the hidden values that are not secret, by name
 */
public record Withheld(
    @Nullable Spec spec,
    Map<String, String> digests,
    Map<String, String> privateInputs,
    Map<String, String> values) {

  public static final Withheld NOTHING = new Withheld(null, Map.of(), Map.of(), Map.of());

  public boolean isEmpty() {
    return digests.isEmpty() && privateInputs.isEmpty();
  }
}
