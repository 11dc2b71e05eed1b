package dev.bakeoff.kind.load.driver;

/** How the events of a streamed reply are told apart. */
public enum EventFormat {
  /** The protocol frames them, and its driver reports each with {@link Exchange#event}. */
  MESSAGES,
  /** Server-sent events, which are found in the body. */
  SERVER_SENT,
  /** One JSON value a line, which are found in the body. */
  JSON_LINES
}
