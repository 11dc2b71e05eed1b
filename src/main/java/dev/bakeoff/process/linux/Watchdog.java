package dev.bakeoff.process.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Memory;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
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
  private @Nullable Node service;
  private int root;
  private @Nullable Exit rootExit;

  private Watchdog() {}

  public static void main(String[] arguments) throws IOException {
    // Out of reach of the terminal's Ctrl-C, and of a kill aimed at Bakeoff's process group.
    Libc.setsid();
    Signals.onStop(() -> {});
    Libc.adoptOrphans(true);
    Watchdog watchdog = new Watchdog();
    Background.THREADS.execute(watchdog::reapForever);
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    PrintStream replies = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    try {
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        replies.println(Json.line(watchdog.answer(Json.parse(line))));
      }
    } finally {
      watchdog.stop();
    }
  }

  private Object answer(Node request) {
    try {
      if (request.get("command").isPresent()) {
        start(request);
      }
      return request.get("stop").isTrue()
          ? Json.object("killed", stop())
          : Json.object("death", death());
    } catch (IOException e) {
      return Json.object("death", BadInput.explain(e));
    }
  }

  private synchronized void start(Node request) throws IOException {
    Map<String, String> environment = new LinkedHashMap<>(userEnvironment);
    environment.putAll(request.get("environment").textsByKey());
    try (Spawn spawn = new Spawn()) {
      spawn.open(0, Path.of("/dev/null"), Libc.O_RDONLY);
      spawn.open(1, Path.of(request.get("log").text()), Libc.O_WRITE_AFRESH);
      spawn.copy(1, 2);
      root =
          spawn.start(
              Prelude.withUserLimit(request.get("command").texts(), environment),
              Path.of(request.get("directory").text()),
              environment,
              true);
      rootExit = null;
      service = request;
      notifyAll();
    }
  }

  /** Reaps at once, so that no server waits for a zombie to go. */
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

  /** A command that ends well and leaves processes behind has daemonized, and is not dead. */
  private synchronized @Nullable String death() {
    boolean anyLeft = reap();
    if (rootExit == null || (rootExit.succeeded() && anyLeft)) {
      return null;
    }
    return rootExit.succeeded() ? "all its processes ended" : rootExit.describe();
  }

  /** Returns whether it took SIGKILL. */
  private boolean stop() {
    Node stopping = service;
    service = null;
    if (stopping == null) {
      return false;
    }
    signalTree(stopping.get("signal").integer());
    long graceEnd = System.nanoTime() + (long) (stopping.get("grace").number() * 1e9);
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
