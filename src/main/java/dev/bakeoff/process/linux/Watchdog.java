package dev.bakeoff.process.linux;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.jna.Memory;
import dev.bakeoff.io.Json;
import dev.bakeoff.process.Background;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.Prelude;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.signals.Signals;
import dev.bakeoff.text.BadInput;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A small process that starts one service at a time, and adopts whatever that leaves behind. So the
 * service's tree is exactly its descendants, even if a server daemonizes. When its standard input
 * ends, as it does however Bakeoff dies, it stops the service.
 */
public final class Watchdog {
  private static final long POLL_NANOS = 2_000_000;
  private static final long GIVE_UP_NANOS = 10_000_000_000L;

  private final int self = Proc.self();
  private final Map<String, String> userEnvironment = OsText.userEnvironment();
  private @Nullable ServiceCommand service;
  private int root;
  private @Nullable Exit rootExit;

  /** What a request asks for. */
  public enum Action {
    START,
    CHECK,
    STOP
  }

  /**
   * One line of the watchdog's standard input.
   *
   * @param service what to start; null for the other actions
   */
  public record Request(Action action, @Nullable ServiceCommand service) {}

  /**
   * How to start a service, and how to stop it. Both are given at once, since Bakeoff may be dead
   * by the time that it must be stopped.
   *
   * @param environment added to the user's
   * @param log the file for its standard output and error
   * @param graceSeconds how long it has after {@code stopSignal}, before it is killed
   */
  public record ServiceCommand(
      List<String> command,
      String directory,
      Map<String, String> environment,
      String log,
      int stopSignal,
      double graceSeconds) {}

  /**
   * One line of the watchdog's standard output.
   *
   * @param death why the service is dead or could not start; null if it is running
   * @param killed whether stopping it took SIGKILL
   */
  public record Reply(@Nullable String death, boolean killed) {}

  private Watchdog() {}

  public static void main(String[] arguments) throws IOException {
    // In its own session, the watchdog survives Ctrl-C and a kill aimed at Bakeoff's process group.
    Libc.setsid();
    Signals.onStop(() -> {});
    Libc.adoptOrphans(true);
    Watchdog watchdog = new Watchdog();
    Background.THREADS.execute(watchdog::reapForever);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    try {
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        replies.println(Json.line(watchdog.answer(Json.read(line, Request.class))));
      }
    } finally {
      watchdog.stop();
    }
  }

  private Reply answer(Request request) {
    try {
      return switch (request.action()) {
        case START -> {
          start(requireNonNull(request.service()));
          yield new Reply(death(), false);
        }
        case CHECK -> new Reply(death(), false);
        case STOP -> new Reply(null, stop());
      };
    } catch (IOException e) {
      return new Reply(BadInput.explain(e), false);
    }
  }

  private synchronized void start(ServiceCommand request) throws IOException {
    Map<String, String> environment = new LinkedHashMap<>(userEnvironment);
    environment.putAll(request.environment());
    try (Spawn spawn = new Spawn()) {
      spawn.open(0, Path.of("/dev/null"), Libc.O_RDONLY);
      spawn.open(1, Path.of(request.log()), Libc.O_WRITE_AFRESH);
      spawn.copy(1, 2);
      root =
          spawn.start(
              Prelude.withUserLimit(request.command(), environment),
              Path.of(request.directory()),
              environment,
              true);
      rootExit = null;
      service = request;
      notifyAll();
    }
  }

  /**
   * Reaps each child as soon as it ends, since a server may be waiting for its pid to disappear.
   */
  private void reapForever() {
    Memory info = new Memory(128);
    while (true) {
      if (Libc.waitid(0, 0, info, Libc.WEXITED | Libc.WNOWAIT) != 0) {
        awaitChildren();
      }
      reap();
    }
  }

  private synchronized void awaitChildren() {
    try {
      while (Proc.children(self).isEmpty()) {
        wait();
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Returns whether any child is left. */
  private synchronized boolean reap() {
    int[] status = new int[1];
    int pid;
    while ((pid = Libc.wait4(-1, status, Libc.WNOHANG, Libc.newUsage())) > 0) {
      rootExit = pid == root ? Exit.ofWaitStatus(status[0], false, Map.of()) : rootExit;
    }
    return pid == 0;
  }

  /**
   * Why the service is dead, or null if it is not. A command that succeeds and leaves processes
   * behind has daemonized, so it counts as running.
   */
  private synchronized @Nullable String death() {
    boolean anyLeft = reap();
    if (rootExit == null || (rootExit.succeeded() && anyLeft)) {
      return null;
    }
    return rootExit.succeeded() ? "all its processes ended" : rootExit.describe();
  }

  /** Stops the service, if there is one, and returns whether that took SIGKILL. */
  private boolean stop() {
    ServiceCommand stopping = service;
    service = null;
    if (stopping == null) {
      return false;
    }
    // Bakeoff may have died between two slices, and a stopped process cannot shut down.
    signalTree(ServiceTrees.SIGCONT);
    signalTree(stopping.stopSignal());
    long graceEnd = System.nanoTime() + (long) (stopping.graceSeconds() * 1e9);
    boolean killed = false;
    while (reap() && System.nanoTime() - graceEnd < GIVE_UP_NANOS) {
      killed = System.nanoTime() >= graceEnd;
      if (killed) {
        signalTree(Libc.SIGKILL);
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
    return killed;
  }

  private void signalTree(int signal) {
    Proc.trees(Proc.children(self)).forEach(pid -> Libc.kill(pid, signal));
  }
}
