package dev.bakeoff.trial;

import dev.bakeoff.text.Words;

/** The moments at which a user's untimed command can run. */
public enum Hook {
  SETUP,
  RELINK,
  PREPARE,
  CHECK,
  CONCLUDE,
  CLEANUP;

  String flag() {
    return "--" + Words.of(this);
  }
}
