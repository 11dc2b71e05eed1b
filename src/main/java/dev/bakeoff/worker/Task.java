package dev.bakeoff.worker;

/**
 * Something that a worker can be asked to do. Both ends use the same constant, so they cannot
 * disagree on the types of its messages.
 *
 * @param name the word that starts the request and its answer
 */
public record Task<Q extends Record, R extends Record>(
    String name, Class<Q> requestType, Class<R> replyType) {
  /** The reply of a task that has nothing to tell. */
  public record Done() {}
}
