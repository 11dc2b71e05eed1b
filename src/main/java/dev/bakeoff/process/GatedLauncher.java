package dev.bakeoff.process;

import com.sun.jna.Memory;
import dev.bakeoff.model.Metric;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;

/** Linux's launcher: exact time, memory and I/O for each trial alone. See {@link Gate}. */
@SuppressWarnings("try") // The pipes are held only to be closed after the child.
final class GatedLauncher implements Launcher {
  private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(5);

  private final Interruption interruption;
  private final Map<String, String> userEnvironment = OsText.userEnvironment();
  private final Set<Integer> spared = new HashSet<>();

  GatedLauncher(Interruption interruption) {
    this.interruption = interruption;
    Libc.adoptOrphans(false);
  }

  @Override
  public boolean accountsFully() {
    return true;
  }

  @Override
  public Exit measure(Launch launch) throws IOException {
    List<String> command = launch.resolved();
    try (Spawn spawn = new Spawn();
        Closeable out = connect(spawn, 1, launch.out());
        Closeable err = connect(spawn, 2, launch.err());
        Orphans orphans = new Orphans(spared)) {
      spawn.open(0, launch.inputOrNothing(), Libc.O_RDONLY);
      try (Gate gate = new Gate(spawn, command, launch.directory(), environment(launch))) {
        return time(gate, launch, orphans);
      }
    }
  }

  private Exit time(Gate gate, Launch launch, Orphans orphans) throws IOException {
    double gateCpu = gate.cpuSecondsSoFar();
    AtomicBoolean timedOut = new AtomicBoolean();
    Background.Repeater alarm =
        launch.timeout() == null
            ? null
            : new Background.Repeater(
                launch.timeout(),
                () -> {
                  timedOut.set(true);
                  gate.kill();
                  return Long.MAX_VALUE;
                });
    PeakFootprint tree =
        launch.treeMemory() ? new PeakFootprint(orphans::ofTrial, SAMPLE_INTERVAL) : null;
    double seconds;
    long pss;
    try {
      seconds = interruption.during(gate::kill, gate::runToEnd);
    } finally {
      if (alarm != null) {
        alarm.stop();
      }
      pss = tree == null ? 0 : tree.stop().pss();
      gate.kill();
    }
    String io = Proc.read("/proc/" + gate.pid() + "/io");
    long[] usage = Libc.newUsage();
    int status = Libc.reap(gate.pid(), usage);
    Map<Metric, Double> values = Accounts.of(seconds, usage, io, gateCpu);
    if (pss > 0) {
      values.put(Accounts.TREE_PSS, (double) pss);
    }
    return Exit.ofWaitStatus(status, timedOut.get(), values);
  }

  /** A hook stays in Bakeoff's process group, so that it can use the terminal, as sudo does. */
  @Override
  public Exit run(Launch launch) throws IOException {
    spared.forEach(Libc::reapIfEnded);
    Map<String, String> environment = environment(launch);
    environment.put(Orphans.HOOK_MARK, Integer.toString(Proc.self()));
    try (Spawn spawn = new Spawn();
        Closeable out = connect(spawn, 1, launch.out());
        Closeable err = connect(spawn, 2, launch.err());
        Memory info = new Memory(128)) {
      spawn.open(0, launch.inputOrNothing(), Libc.O_RDONLY);
      int pid = spawn.start(launch.resolved(), launch.directory(), environment, false);
      int status;
      try {
        interruption.during(
            () -> Proc.trees(List.of(pid)).forEach(each -> Libc.kill(each, Libc.SIGKILL)),
            () -> {
              Libc.awaitEnd(pid, info);
              return true;
            });
      } finally {
        status = Libc.reap(pid);
      }
      Exit exit = Exit.ofWaitStatus(status, false, Map.of());
      if (!exit.succeeded()) {
        interruption.sleep(SIGNAL_DELIVERY);
      }
      return exit;
    }
  }

  private Map<String, String> environment(Launch launch) {
    Map<String, String> environment = new LinkedHashMap<>(userEnvironment);
    environment.putAll(launch.environment());
    return environment;
  }

  private static Closeable connect(Spawn spawn, int fd, Sink sink) throws IOException {
    if (sink instanceof Sink.Piped piped) {
      Drain drain = new Drain(piped.stream());
      spawn.copy(drain.writeEnd(), fd);
      return drain;
    }
    if (sink instanceof Sink.ToFile file) {
      spawn.open(fd, file.file(), Libc.O_WRITE_AFRESH);
    } else if (sink instanceof Sink.Inherited inherited && inherited.fd() != fd) {
      spawn.copy(inherited.fd(), fd);
    }
    return () -> {};
  }
}
