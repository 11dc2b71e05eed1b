package dev.bakeoff.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Tail;

/** A harness's program that has ended, with what it printed. */
public record Ran(Exit exit, String output, String errors) {
  public boolean succeeded() {
    return exit.succeeded();
  }

  /** A reason that says how {@code what} ended, with its last lines as the evidence. */
  public String failure(String what) {
    return after(
        what
            + (exit.timedOut()
                ? " timed out; if it is only slow, raise --timeout"
                : " failed: " + exit.describe()));
  }

  /** A reason with this cause, and the program's last lines as the evidence. */
  public String after(String cause) {
    Tail tail = new Tail();
    byte[] printed = (output + "\n" + errors).getBytes(UTF_8);
    tail.write(printed, 0, printed.length);
    return tail.after(cause);
  }
}
