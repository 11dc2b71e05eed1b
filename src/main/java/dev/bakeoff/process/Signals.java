package dev.bakeoff.process;

import java.lang.reflect.Proxy;
import java.util.List;

/** Handles the signals that ask a program to stop. A shutdown hook could not let the work go on. */
public final class Signals {
  private Signals() {}

  // Through reflection, since javac's warning about sun.misc cannot be turned off.
  public static void onStop(Runnable action) {
    for (String name : List.of("INT", "TERM", "HUP")) {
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
