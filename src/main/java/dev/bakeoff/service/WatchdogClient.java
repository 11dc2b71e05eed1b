package dev.bakeoff.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Json;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.Prelude;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.linux.Watchdog;
import dev.bakeoff.text.BadInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Bakeoff's end of a {@link Watchdog}. */
final class WatchdogClient {
  private static final int SIGKILL = 9;

  private final Process process;
  private final BufferedReader replies;

  WatchdogClient() throws IOException {
    List<String> flags =
        new ArrayList<>(
            List.of(
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-Xms8m",
                "-Xlog:disable",
                "-Djna.platform.library.path=/usr/lib"));
    // Services get the user's own locale and limit of open files, as trials do.
    for (String name : List.of("bakeoff.userLocale", Prelude.OPEN_FILES_PROPERTY)) {
      Optional.ofNullable(System.getProperty(name))
          .ifPresent(value -> flags.add("-D" + name + "=" + value));
    }
    process =
        new ProcessBuilder(Jvm.command(flags, Watchdog.class.getName()))
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    replies = process.inputReader(UTF_8);
    // A dummy service loads the watchdog's classes, so that this is not timed as the first
    // service's start-up.
    start(
        new Watchdog.ServiceCommand(
            List.of("/bin/sh", "-c", ""), "/", Map.of(), "/dev/null", SIGKILL, 1));
    stop();
  }

  /** Starts a service. Returns why it is dead, if it could not start or has died already. */
  Optional<String> start(Watchdog.ServiceCommand service) throws IOException {
    return Optional.ofNullable(ask(Watchdog.Action.START, service).death());
  }

  private Watchdog.Reply ask(Watchdog.Action action, Watchdog.@Nullable ServiceCommand service)
      throws IOException {
    Watchdog.Request request = new Watchdog.Request(action, service);
    process.getOutputStream().write((Json.line(request) + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    String reply = replies.readLine();
    if (reply == null) {
      throw new IOException("its watchdog has died");
    }
    return Json.read(reply, Watchdog.Reply.class);
  }

  /** Why the service is dead, if it is. */
  Optional<String> death() {
    try {
      return Optional.ofNullable(ask(Watchdog.Action.CHECK, null).death());
    } catch (IOException e) {
      return Optional.of(BadInput.explain(e));
    }
  }

  /** Stops the service, and returns whether that took SIGKILL. */
  boolean stop() throws IOException {
    return ask(Watchdog.Action.STOP, null).killed();
  }

  /** The tops of the service's process trees. */
  List<Integer> roots() {
    return Proc.children((int) process.pid());
  }

  void dismiss() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      // The watchdog has already exited, so there is nothing to close.
    }
    process.onExit().join();
  }
}
