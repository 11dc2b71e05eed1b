package dev.bakeoff.process;

import dev.bakeoff.model.Metric;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The JDK's launcher, for any system: wall time alone, with the JDK's own launch cost in it. */
final class PortableLauncher implements Launcher {
  private static final Duration CENSUS_INTERVAL = Duration.ofMillis(100);

  private final Interruption interruption;

  PortableLauncher(Interruption interruption) {
    this.interruption = interruption;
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

  private Exit launch(Launch launch, boolean sweep) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(launch.resolved())
            .directory(launch.directory().toAbsolutePath().toFile())
            .redirectInput(launch.inputOrNothing().toFile())
            .redirectOutput(redirect(launch.out(), 1))
            .redirectError(redirect(launch.err(), 2));
    OsText.restoreLocale(builder.environment());
    builder.environment().putAll(launch.environment());
    long start = System.nanoTime();
    Process process = builder.start();
    List<Future<Long>> copies =
        List.of(
            copy(process.getInputStream(), launch.out()),
            copy(process.getErrorStream(), launch.err()));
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
    try {
      ended =
          interruption.during(() -> killTree(process), () -> waitFor(process, launch.timeout()));
      seconds = (System.nanoTime() - start) / 1e9;
    } finally {
      census.stop();
      killTree(process);
      if (sweep) {
        seen.forEach(ProcessHandle::destroyForcibly);
      }
    }
    int code = process.onExit().join().exitValue();
    for (Future<Long> copy : copies) {
      finish(copy);
    }
    if (code != 0) {
      interruption.sleep(SIGNAL_DELIVERY);
    }
    return new Exit(code, 0, !ended, Map.of(Metric.WALL_TIME, seconds));
  }

  private static boolean waitFor(Process process, @Nullable Duration timeout) {
    try {
      return process.waitFor(
          timeout == null ? Long.MAX_VALUE / 2 : timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void killTree(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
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
        () -> from.transferTo(sink instanceof Sink.Piped piped ? piped.stream() : System.err));
  }

  private static void finish(Future<Long> copy) throws IOException {
    try {
      copy.get(1, TimeUnit.SECONDS);
    } catch (TimeoutException heldByAnOrphan) {
      copy.cancel(false);
    } catch (ExecutionException | InterruptedException e) {
      Background.await(copy);
    }
  }
}
