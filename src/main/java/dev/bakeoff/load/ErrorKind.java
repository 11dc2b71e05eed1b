package dev.bakeoff.load;

/** The ways in which a request goes wrong. */
enum ErrorKind {
  CONNECT,
  RESET,
  TIMEOUT,
  STATUS,
  BODY
}
