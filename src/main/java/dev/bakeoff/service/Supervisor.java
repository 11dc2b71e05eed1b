package dev.bakeoff.service;

import dev.bakeoff.io.TextFile;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Tail;
import dev.bakeoff.process.linux.Watchdog;
import dev.bakeoff.secret.MaskingStream;
import dev.bakeoff.text.Amounts;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Starts and stops single services, each under a watchdog of its own. Watchdogs are reused. */
final class Supervisor {
  private static final String PRELOAD = "LD_PRELOAD";
  private static final Duration POLL = Duration.ofMillis(5);
  private static final Duration CHECK_TIMEOUT = Duration.ofSeconds(5);

  final RunContext context;
  private final Deque<WatchdogClient> idle = new ArrayDeque<>();
  private final List<Running> running = new ArrayList<>();

  /** By the name under which it will be kept, each service's latest log in the scratch folder. */
  private final Map<String, Path> logs = new LinkedHashMap<>();

  private final Map<String, Path> sampledLogs = new LinkedHashMap<>();
  private final Set<String> told = new HashSet<>();

  /** A service that did not come up; the message is the reason. */
  static final class Down extends Exception {
    private static final long serialVersionUID = 1L;

    Down(String reason) {
      super(reason);
    }
  }

  /** A service that has been started, and the seconds that it took to get ready. */
  static final class Running {
    final Service service;
    final WatchdogClient watchdog;
    private final Path log;
    private final List<Check> listeners;
    double startupSeconds;

    private Running(Service service, WatchdogClient watchdog, Path log, List<Check> listeners) {
      this.service = service;
      this.watchdog = watchdog;
      this.log = log;
      this.listeners = listeners;
    }

    Optional<String> death() {
      return watchdog.death().map(cause -> withLog("died: " + cause));
    }

    private String withLog(String what) {
      return Tail.of(log).after("the service " + service.name() + " " + what);
    }
  }

  Supervisor(RunContext context) {
    this.context = context;
    context.onClose(
        () -> {
          while (!running.isEmpty()) {
            stop(running.get(running.size() - 1));
          }
          idle.forEach(WatchdogClient::dismiss);
          logs.forEach(this::keep);
        });
  }

  /** Copies a log beside the journal. It is masked on the way, so no secret is ever kept there. */
  private void keep(String name, Path log) {
    try (OutputStream file =
            Files.newOutputStream(Files.createDirectories(context.logs()).resolve(name));
        OutputStream masking = new MaskingStream(file, context.masker()::maskOutput)) {
      if (Files.exists(log)) {
        Files.copy(log, masking);
      }
    } catch (IOException e) {
      context.notice("The log " + name + " could not be kept: " + BadInput.explain(e) + ".");
    }
  }

  /**
   * Starts a service, and waits until it is ready.
   *
   * @param owner tells this one's log apart from those of other contenders and cases
   * @param samplers in a profiled trial, what adds to its variables. Its log is then not kept
   */
  Running start(
      Service service,
      String owner,
      Path directory,
      Path scratch,
      UnaryOperator<String> fill,
      @Nullable UnaryOperator<Map<String, String>> samplers)
      throws Down {
    List<String> checks = service.checks().stream().map(fill).toList();
    Running started = null;
    boolean ready = false;
    try {
      List<Check> listeners =
          checks.stream()
              .flatMap(check -> Check.anyOf(check).stream())
              .flatMap(check -> check.listener().stream())
              .toList();
      requireUnused(service, listeners, directory);
      render(service, directory, scratch, fill);
      String logName = (owner + service.name()).replaceAll("[^\\p{L}\\p{N}.+@-]", "_") + ".log";
      Path log =
          (samplers == null ? logs : sampledLogs)
              .computeIfAbsent(logName, name -> context.scratch("service.log"));
      started =
          new Running(service, idle.isEmpty() ? new WatchdogClient() : idle.pop(), log, listeners);
      running.add(started);
      launch(started, directory, checks, fill, samplers);
      ready = true;
      return started;
    } catch (IOException | BadInput e) {
      context.interruption().check();
      throw new Down("the service " + service.name() + " could not start: " + e.getMessage());
    } finally {
      if (!ready && started != null) {
        stop(started);
      }
    }
  }

  private void requireUnused(Service service, List<Check> listeners, Path directory)
      throws IOException {
    for (Check listener : listeners) {
      if (running.stream().noneMatch(other -> other.listeners.contains(listener))
          && listener.attempt(CHECK_TIMEOUT, directory).isEmpty()) {
        throw new IOException(
            listener.rest() + " is already in use by another program; stop that, or use {port}");
      }
    }
    if (service.user() != null && !service.switchesUser() && told.add("user")) {
      context.notice("Only root can start a service as " + service.user() + ", so it runs as you.");
    }
  }

  private static void render(
      Service service, Path directory, Path scratch, UnaryOperator<String> fill)
      throws IOException {
    if (service.switchesUser()) {
      Files.setAttribute(scratch, "unix:mode", 01777);
    }
    for (Map.Entry<String, String> template : service.templates().entrySet()) {
      String text =
          template.getValue().contains("\n")
              ? template.getValue()
              : new TextFile(directory.resolve(template.getValue()), null).read();
      Files.createDirectories(scratch.resolve(template.getKey()).getParent());
      Files.writeString(scratch.resolve(template.getKey()), fill.apply(text));
    }
  }

  private void launch(
      Running started,
      Path directory,
      List<String> checks,
      UnaryOperator<String> fill,
      @Nullable UnaryOperator<Map<String, String>> samplers)
      throws IOException, Down {
    Service service = started.service;
    Map<String, String> environment = new LinkedHashMap<>(service.environment());
    environment.replaceAll((name, value) -> fill.apply(value));
    List<String> wrapper = List.of();
    if (samplers != null) {
      environment = new LinkedHashMap<>(samplers.apply(environment));
      // The thread of a preloaded sampler would make setpriv abort, so it is loaded after that.
      String preload = environment.remove(PRELOAD);
      wrapper = preload == null ? wrapper : List.of("/usr/bin/env", PRELOAD + "=" + preload);
    }
    Watchdog.ServiceCommand command =
        new Watchdog.ServiceCommand(
            service.command(fill, wrapper),
            directory.toAbsolutePath().toString(),
            environment,
            started.log.toString(),
            service.stopSignal(),
            Quantities.seconds(service.stopTimeout()));
    long start = System.nanoTime();
    Optional<String> death = started.watchdog.start(command);
    List<String> missing =
        death.isPresent()
            ? List.of()
            : new Readiness(
                    service.readyTimeout(), CHECK_TIMEOUT, POLL, directory, context.interruption())
                .await(checks, () -> started.watchdog.death().isEmpty(), line -> {});
    started.startupSeconds = (System.nanoTime() - start) / 1e9;
    Optional<String> reason =
        death.map(cause -> started.withLog("died: " + cause)).or(started::death);
    if (reason.isPresent() || !missing.isEmpty()) {
      throw new Down(
          reason.orElseGet(
              () ->
                  started.withLog(
                      "was not ready in "
                          + Amounts.format(Quantities.seconds(service.readyTimeout()), "s")
                          + ": "
                          + String.join(", ", missing))));
    }
  }

  void stop(Running started) {
    if (!running.remove(started)) {
      return;
    }
    try {
      if (started.watchdog.stop() && told.add("killed " + started.service.name())) {
        context.notice(
            "The service "
                + started.service.name()
                + " outlasted its stop signal and was killed. Another stop-signal may save the"
                + " wait; uWSGI needs INT.");
      }
      idle.push(started.watchdog);
    } catch (IOException e) {
      context.notice(
          "The service "
              + started.service.name()
              + " may still be running: "
              + BadInput.explain(e)
              + ".");
    }
  }
}
