package dev.bakeoff.process;

import dev.bakeoff.model.Metric;
import dev.bakeoff.process.cleanup.KeptProcesses;
import dev.bakeoff.process.cleanup.Lookout;
import dev.bakeoff.process.cleanup.Marks;
import dev.bakeoff.process.linux.Sentinel;
import dev.bakeoff.process.signals.Interruption;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JDK's launcher, for any system: wall time alone, with the JDK's own launch cost in it. */
final class PortableLauncher implements Launcher {
  private static final Duration CENSUS_INTERVAL = Duration.ofMillis(100);
  private static final Duration LOOK_INTERVAL = Duration.ofMillis(5);
  private static final int LOOKS_AT_LEFTOVERS = 40;

  private static final Pattern ERROR_NUMBER = Pattern.compile("error[=:] ?(\\d+)");

  private final Interruption interruption;
  private final KeptProcesses kept = new KeptProcesses();
  private final Lookout lookout;

  PortableLauncher(Interruption interruption) throws IOException {
    this.interruption = interruption;
    lookout = new Lookout(Sentinel.portable(), kept, () -> {});
  }

  @Override
  public void endKept() {
    kept.end();
  }

  @Override
  public void close() {
    lookout.close();
  }

  @Override
  public boolean accountsFully() {
    return false;
  }

  @Override
  public Exit measure(Launch launch) throws IOException {
    return launch(launch, true);
  }

  @Override
  public Exit run(Launch launch) throws IOException {
    return launch(launch, false);
  }

  private Exit launch(Launch launch, boolean isTrial) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder()
            .directory(launch.directory().toAbsolutePath().toFile())
            .redirectInput(launch.inputOrNothing().toFile())
            .redirectOutput(redirect(launch.out(), 1))
            .redirectError(redirect(launch.err(), 2));
    OsText.restoreLocale(builder.environment());
    builder.environment().putAll(launch.environment());
    String mark = Marks.TRIAL;
    if (isTrial) {
      Marks.markTrial(builder.environment());
    } else {
      mark = Marks.markHook(builder.environment());
    }
    builder.command(Prelude.withUserLimit(launch.resolved(), builder.environment()));
    long start = System.nanoTime();
    Process process = start(builder);
    Lookout.Watch watch =
        lookout.watch(
            List.of(Long.toString(process.pid()), mark),
            () -> List.of((int) process.pid()),
            () -> Proc.killTree(process));
    Future<Long> out = copy(process.getInputStream(), launch.out());
    Future<Long> err = copy(process.getErrorStream(), launch.err());
    // Orphans cannot be adopted here, so descendants are noted while their parents live.
    Set<ProcessHandle> seen = ConcurrentHashMap.newKeySet();
    Background.Repeater census =
        new Background.Repeater(
            CENSUS_INTERVAL,
            () -> {
              process.descendants().forEach(seen::add);
              return CENSUS_INTERVAL.toNanos();
            });
    boolean ended;
    double seconds;
    List<String> killed = List.of();
    try {
      ended =
          interruption.during(
              () -> Proc.killTree(process), () -> waitFor(process, launch.timeout()));
      seconds = (System.nanoTime() - start) / 1e9;
    } finally {
      census.stop();
      Proc.killTree(process);
      if (isTrial) {
        killed = settleLeftovers(seen, launch.keepProcesses());
      }
      watch.close();
    }
    int code = process.onExit().join().exitValue();
    finish(out, launch.out());
    finish(err, launch.err());
    if (code != 0) {
      interruption.sleep(SIGNAL_DELIVERY);
    }
    return new Exit(code, 0, !ended, Map.of(Metric.WALL_TIME, seconds))
        .stoppedBy(watch.stopSignal())
        .leaving(killed);
  }

  private static Process start(ProcessBuilder builder) throws IOException {
    try {
      return builder.start();
    } catch (IOException e) {
      // The JDK gives the system's error number only in its message.
      Matcher number = ERROR_NUMBER.matcher(String.valueOf(e.getMessage()));
      if (number.find() && OwnFault.isShortage(Integer.parseInt(number.group(1)))) {
        throw OwnFault.cannot("start a process", e);
      }
      throw e;
    }
  }

  /** Keeps or kills those that still run, and returns the names of the killed. */
  private List<String> settleLeftovers(Set<ProcessHandle> seen, boolean keep) {
    List<ProcessHandle> left = seen.stream().filter(ProcessHandle::isAlive).toList();
    if (keep) {
      kept.add(left.stream().map(process -> (int) process.pid()).toList());
      return List.of();
    }
    // One that is just exiting, such as the reader in bash's >(...), gets the time to do so.
    for (int look = 0;
        look < LOOKS_AT_LEFTOVERS && left.stream().anyMatch(ProcessHandle::isAlive);
        look++) {
      LockSupport.parkNanos(LOOK_INTERVAL.toNanos());
    }
    List<String> names =
        left.stream()
            .flatMap(process -> process.info().command().stream())
            .map(program -> new File(program).getName())
            .toList();
    left.forEach(ProcessHandle::destroyForcibly);
    return names;
  }

  private static boolean waitFor(Process process, @Nullable Duration timeout) {
    try {
      return process.waitFor(
          timeout == null ? Long.MAX_VALUE / 2 : timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static ProcessBuilder.Redirect redirect(Sink sink, int fd) {
    if (sink instanceof Sink.ToFile file) {
      return ProcessBuilder.Redirect.to(file.file().toFile());
    }
    return sink instanceof Sink.Inherited inherited && inherited.fd() == fd
        ? ProcessBuilder.Redirect.INHERIT
        : ProcessBuilder.Redirect.PIPE;
  }

  private static Future<Long> copy(InputStream from, Sink sink) {
    return Background.THREADS.submit(
        () -> {
          try {
            return from.transferTo(sink instanceof Sink.Piped piped ? piped.stream() : System.err);
          } catch (IOException e) {
            // The child would otherwise block for ever on a full pipe.
            from.transferTo(OutputStream.nullOutputStream());
            throw new OutputLost(e);
          }
        });
  }

  private static void finish(Future<Long> copy, Sink sink) throws IOException {
    try {
      copy.get(1, TimeUnit.SECONDS);
    } catch (TimeoutException heldByAnOrphan) {
      copy.cancel(false);
    } catch (ExecutionException | InterruptedException e) {
      Background.await(copy);
    }
    if (sink instanceof Sink.Piped piped) {
      piped.stream().flush();
    }
  }
}
