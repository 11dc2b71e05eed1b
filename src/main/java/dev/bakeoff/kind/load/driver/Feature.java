package dev.bakeoff.kind.load.driver;

/** What a protocol can do. An option that needs something else is refused, never ignored. */
public enum Feature {
  /** HTTP's own framing: HTTP/2, and chunked bodies. */
  HTTP_FRAMING,
  /** HTTP's methods, paths and statuses. A request with a safe method may be sent again. */
  METHODS,
  /** Requests and replies have headers. */
  HEADERS,
  /** Bakeoff owns the socket, so that can be a Unix one, and an upload can be slow. */
  OWN_SOCKET,
  /** Requests and replies have bodies. */
  BODIES,
  /** The bytes that are sent and received can be counted. */
  BYTE_COUNTS,
  /** A request is an SQL query, and the URL is left to a JDBC driver. */
  QUERIES,
  /**
   * A connection holds state, such as a transaction. So a pass runs whole on one connection, and a
   * new connection takes the steps of {@code before} again.
   */
  SESSIONS,
  /** A reply has a first byte before its end, and may be a stream of events. */
  STREAMS,
  /** A request is one of Redis's commands. It may be pipelined, and its reply may be empty. */
  COMMANDS,
  /** A request is a gRPC call over HTTP/2, whose messages have a schema. */
  CALLS,
  TLS,
  /** Its calls block, so that each connection needs a thread of its own. */
  BLOCKING
}
