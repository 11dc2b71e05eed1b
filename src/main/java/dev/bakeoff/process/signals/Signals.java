package dev.bakeoff.process.signals;

import java.lang.reflect.Proxy;
import java.util.List;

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

  // Through reflection, since javac's warning about sun.misc cannot be turned off.
  private static void handle(List<String> names, Runnable action) {
    for (String name : names) {
      try {
        Class<?> signal = Class.forName("sun.misc.Signal");
        Class<?> handler = Class.forName("sun.misc.SignalHandler");
        Object proxy =
            Proxy.newProxyInstance(
                Signals.class.getClassLoader(),
                new Class<?>[] {handler},
                (self, method, arguments) -> {
                  action.run();
                  return null;
                });
        signal
            .getMethod("handle", signal, handler)
            .invoke(null, signal.getConstructor(String.class).newInstance(name), proxy);
      } catch (ReflectiveOperationException e) {
        // This system has no such signal.
      }
    }
  }
}
