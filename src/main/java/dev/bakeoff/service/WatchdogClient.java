package dev.bakeoff.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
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

/** Bakeoff's end of a {@link Watchdog}. */
final class WatchdogClient {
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
    // Its own start must not count as the first service's.
    ask(
        Json.object(
            "command",
            List.of("/bin/sh", "-c", ""),
            "directory",
            "/",
            "log",
            "/dev/null",
            "signal",
            9,
            "grace",
            1));
    stop();
  }

  Node ask(Object request) throws IOException {
    process.getOutputStream().write((Json.line(request) + "\n").getBytes(UTF_8));
    process.getOutputStream().flush();
    String reply = replies.readLine();
    if (reply == null) {
      throw new IOException("its watchdog has died");
    }
    return Json.parse(reply);
  }

  /** Why the service is dead, if it is. */
  Optional<String> death() {
    try {
      return Optional.ofNullable(ask(Map.of()).get("death").textOrNull());
    } catch (IOException e) {
      return Optional.of(BadInput.explain(e));
    }
  }

  /** Returns whether it took SIGKILL. */
  boolean stop() throws IOException {
    return ask(Map.of("stop", true)).get("killed").isTrue();
  }

  /** The tops of the service's process trees. */
  List<Integer> roots() {
    return Proc.children((int) process.pid());
  }

  void dismiss() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      // It has gone already.
    }
    process.onExit().join();
  }
}
