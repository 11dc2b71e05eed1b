package dev.bakeoff.worker;

/**
 * Something that a worker can be asked to do. Both ends use the same constant, so they cannot
 * disagree on the types of its messages.
 *
 * @param name the value of {@code task} in the request
 */
public record Task<Q extends Record & TaskRequest, R extends Record>(
    String name, Class<Q> requestType, Class<R> replyType) {
  /** The reply of a task that has nothing to say beyond its status. */
  public record Done() {}
}
