package dev.bakeoff.process.signals;

import java.util.List;
import sun.misc.Signal;

/**
 * Installs signal handlers. A shutdown hook would not do, since Bakeoff must keep running after
 * Ctrl-C to clean up and report.
 */
public final class Signals {
  private Signals() {}

  public static void onStop(Runnable action) {
    handle(List.of("INT", "TERM", "HUP"), action);
  }

  /** SIGCONT comes when a stopped process goes on, as after Ctrl-Z and {@code fg}. */
  static void onContinue(Runnable action) {
    handle(List.of("CONT"), action);
  }

  private static void handle(List<String> names, Runnable action) {
    for (String name : names) {
      try {
        Signal.handle(new Signal(name), signal -> action.run());
      } catch (IllegalArgumentException e) {
        // This system has no such signal.
      }
    }
  }
}
