package dev.bakeoff.kind.load.traffic;

import dev.bakeoff.kind.load.driver.Request;

/**
 * A request that is about to be sent.
 *
 * @param identity equal for all contenders' requests that must get equal replies
 * @param recordedStatus what a replayed log says that it was answered with, or else 0
 */
public record Call(Step step, Request request, long identity, int recordedStatus) {
  /** FNV-1a, which is enough to tell a few million requests apart. */
  static long identity(long soFar, String text) {
    long hash = soFar;
    for (int i = 0; i < text.length(); i++) {
      hash = (hash ^ text.charAt(i)) * 0x100000001B3L;
    }
    return hash * 0x100000001B3L + text.length();
  }
}
