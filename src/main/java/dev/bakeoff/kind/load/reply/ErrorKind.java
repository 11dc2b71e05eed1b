package dev.bakeoff.kind.load.reply;

import dev.bakeoff.text.Amounts;

/** The ways in which a request goes wrong. */
public enum ErrorKind {
  CONNECT("could not connect"),
  RESET("got a broken reply or none"),
  TIMEOUT("timed out"),
  STATUS("got an error reply"),
  BODY("got a wrong body");

  private final String whatHappened;

  ErrorKind(String whatHappened) {
    this.whatHappened = whatHappened;
  }

  /** As in "4 timed out". */
  public String counted(long requests) {
    return Amounts.grouped(requests) + " " + whatHappened;
  }
}
