package dev.bakeoff.engine;

import java.util.Map;

/** The first output of a case, which the later ones must match. */
@FunctionalInterface
public interface ModelOutput {
  /**
   * Digests that are equal exactly if the outputs count as the same, so that shards can be held to
   * each other. A key says what gave the output, such as one request.
   */
  Map<String, String> digests();
}
