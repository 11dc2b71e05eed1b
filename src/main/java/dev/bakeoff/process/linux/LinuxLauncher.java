package dev.bakeoff.process.linux;

import com.sun.jna.Memory;
import dev.bakeoff.model.Metric;
import dev.bakeoff.process.Background;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.Launcher;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.OwnFault;
import dev.bakeoff.process.PeakFootprint;
import dev.bakeoff.process.Prelude;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.Sink;
import dev.bakeoff.process.SlicedProcess;
import dev.bakeoff.process.ThreadTimes;
import dev.bakeoff.process.cleanup.KeptProcesses;
import dev.bakeoff.process.cleanup.Lookout;
import dev.bakeoff.process.cleanup.Marks;
import dev.bakeoff.process.signals.Interruption;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Linux's launcher: exact time, memory and I/O for each trial alone. See {@link HeldProcess}. */
@SuppressWarnings("try") // The pipes are held only to be closed after the child.
public final class LinuxLauncher implements Launcher {
  private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(5);

  private final Interruption interruption;
  private final Map<String, String> userEnvironment = OsText.userEnvironment();
  private final Set<Integer> spared = ConcurrentHashMap.newKeySet();
  private final KeptProcesses kept = new KeptProcesses();
  private final Lookout lookout;
  private @Nullable Orphans roundOrphans;
  private int heldInRound;

  public LinuxLauncher(Interruption interruption) throws IOException {
    this.interruption = interruption;
    Libc.adoptOrphans(false);
    lookout = new Lookout(Sentinel.spawned(), kept, this::reapSpared);
  }

  /**
   * Reaps adopted processes that have ended. Otherwise they would stay zombies, and a script that
   * waits for a daemon to end would wait for ever.
   */
  private void reapSpared() {
    spared.removeIf(Libc::reapIfEnded);
  }

  @Override
  public void endKept() {
    kept.end();
    reapSpared();
  }

  @Override
  public void close() {
    lookout.close();
    reapSpared();
  }

  @Override
  public boolean accountsFully() {
    return true;
  }

  @Override
  public Exit measure(Launch launch) throws IOException {
    return measure(launch, OptionalInt.empty());
  }

  @Override
  public Exit measureOnOneCpu(Launch launch, int choice) throws IOException {
    return measure(launch, OptionalInt.of(choice));
  }

  private Exit measure(Launch launch, OptionalInt cpu) throws IOException {
    List<String> command = launch.resolved();
    Map<String, String> environment = environment(launch);
    Marks.markTrial(environment);
    try (Spawn spawn = new Spawn();
        Closeable out = connect(spawn, 1, launch.out());
        Closeable err = connect(spawn, 2, launch.err());
        Orphans orphans = new Orphans(spared)) {
      spawn.open(0, launch.inputOrNothing(), Libc.O_RDONLY);
      try (HeldProcess held =
              new HeldProcess(
                  spawn, command, launch.directory(), environment, OptionalLong.empty());
          Lookout.Watch watch =
              lookout.watch(
                  List.of(Integer.toString(held.pid()), Marks.TRIAL, "-" + held.group()),
                  orphans::ofTrial,
                  held::kill)) {
        orphans.expectFrom(held.group());
        cpu.ifPresent(choice -> Affinity.pinToOne(held.pid(), choice));
        Exit exit = time(held, launch, orphans).stoppedBy(watch.stopSignal());
        return exit.cutShort() ? exit : exit.leaving(settleLeftovers(launch, orphans, exit));
      }
    } catch (OwnFault e) {
      throw OwnFault.cannot("start a trial", e);
    }
  }

  @Override
  public boolean canSlice() {
    int pidfd = Libc.openPidfd(Proc.self());
    Libc.close(pidfd);
    return pidfd >= 0;
  }

  @Override
  public SlicedProcess hold(Launch launch, OptionalInt place) throws IOException {
    List<String> command = launch.resolved();
    Map<String, String> environment = environment(launch);
    Marks.markTrial(environment);
    Deque<Closeable> resources = new ArrayDeque<>();
    try (Spawn spawn = new Spawn()) {
      resources.push(connect(spawn, 1, launch.out()));
      resources.push(connect(spawn, 2, launch.err()));
      Orphans orphans = joinRound();
      resources.push(this::leaveRound);
      spawn.open(0, launch.inputOrNothing(), Libc.O_RDONLY);
      AddressLayout.Start<HeldProcess> start =
          stack -> new HeldProcess(spawn, command, launch.directory(), environment, stack);
      HeldProcess held =
          place.isPresent()
              ? AddressLayout.start(place.getAsInt(), start)
              : start.start(OptionalLong.empty());
      resources.push(held::close);
      place.ifPresent(number -> Affinity.pinToOne(held.pid(), number));
      resources.push(
          lookout.guard(List.of(Integer.toString(held.pid()), Marks.TRIAL, "-" + held.group()))
              ::close);
      return new StoppedProcess(
          held,
          launch.timeout(),
          orphans,
          interruption,
          () -> IOUtils.close(resources.toArray(Closeable[]::new)));
    } catch (IOException e) {
      IOUtils.closeQuietly(resources.toArray(Closeable[]::new));
      if (e instanceof OwnFault) {
        throw OwnFault.cannot("start a trial", e);
      }
      throw e;
    }
  }

  /**
   * A round's trials share their orphans, so that one's end does not kill the others as leftovers.
   */
  private Orphans joinRound() {
    if (roundOrphans == null) {
      roundOrphans = new Orphans(spared);
    }
    heldInRound++;
    return roundOrphans;
  }

  private void leaveRound() {
    if (--heldInRound == 0 && roundOrphans != null) {
      roundOrphans.close();
      roundOrphans = null;
    }
  }

  /** Returns the names of the processes that closing {@code orphans} is going to kill. */
  private List<String> settleLeftovers(Launch launch, Orphans orphans, Exit exit) {
    List<Integer> left = orphans.leftRunning(exit.usage().getOrDefault(Metric.WALL_TIME, 0.0));
    if (launch.keepProcesses()) {
      kept.add(left);
      orphans.spareAll();
      return List.of();
    }
    return left.stream().map(Proc::name).filter(name -> !name.isEmpty()).toList();
  }

  private Exit time(HeldProcess held, Launch launch, Orphans orphans) throws IOException {
    ThreadTimes holding = held.timesSoFar();
    AtomicBoolean timedOut = new AtomicBoolean();
    Background.Repeater alarm =
        launch.timeout() == null
            ? null
            : new Background.Repeater(
                launch.timeout(),
                () -> {
                  timedOut.set(true);
                  held.kill();
                  return Long.MAX_VALUE;
                });
    PeakFootprint tree =
        launch.treeMemory() ? new PeakFootprint(orphans::ofTrial, SAMPLE_INTERVAL) : null;
    double seconds;
    long pss;
    try {
      seconds = interruption.during(held::kill, held::runToEnd);
    } finally {
      if (alarm != null) {
        alarm.stop();
      }
      pss = tree == null ? 0 : tree.stop().pss();
    }
    if (held.stopSignal() != 0) {
      held.kill();
    }
    String io = Proc.read("/proc/" + held.pid() + "/io");
    ThreadTimes firstThread = held.timesSoFar().since(holding);
    long[] usage = Libc.newUsage();
    int status = Libc.reap(held.pid(), usage);
    Map<Metric, Double> values = Accounts.of(seconds, usage, io, holding.cpuSeconds());
    if (pss > 0) {
      values.put(Accounts.TREE_PSS, (double) pss);
    }
    return Exit.ofWaitStatus(status, timedOut.get(), values)
        .with(Accounts.offCpu(firstThread, usage, values))
        .stoppedBy(held.stopSignal());
  }

  /** A hook stays in Bakeoff's process group, so that it can use the terminal, as sudo does. */
  @Override
  public Exit run(Launch launch) throws IOException {
    reapSpared();
    Map<String, String> environment = environment(launch);
    String mark = Marks.markHook(environment);
    try (Spawn spawn = new Spawn();
        Closeable out = connect(spawn, 1, launch.out());
        Closeable err = connect(spawn, 2, launch.err());
        Memory info = new Memory(128)) {
      spawn.open(0, launch.inputOrNothing(), Libc.O_RDONLY);
      List<String> command = Prelude.withUserLimit(launch.resolved(), environment);
      int pid = spawn.start(command, launch.directory(), environment, false);
      Runnable kill = () -> Proc.trees(List.of(pid)).forEach(each -> Libc.kill(each, Libc.SIGKILL));
      Lookout.Watch watch =
          lookout.watch(List.of(Integer.toString(pid), mark), () -> List.of(pid), kill);
      int status;
      try (watch) {
        interruption.during(
            kill,
            () -> {
              Libc.awaitEnd(pid, info);
              return true;
            });
      } finally {
        status = Libc.reap(pid);
      }
      Exit exit = Exit.ofWaitStatus(status, false, Map.of()).stoppedBy(watch.stopSignal());
      if (!exit.succeeded()) {
        interruption.sleep(SIGNAL_DELIVERY);
      }
      return exit;
    } catch (OwnFault e) {
      throw OwnFault.cannot("start a hook", e);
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

  public static void loadLibrary() {
    try {
      Libc.getpgid(0);
    } catch (LinkageError noNativeAccess) {
      // Making a launcher meets the same error, and the portable one is then used.
    }
  }
}
