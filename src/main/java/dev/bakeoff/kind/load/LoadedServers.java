package dev.bakeoff.kind.load;

import dev.bakeoff.engine.Contender;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Target;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.process.Machine;
import dev.bakeoff.process.Proc;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the work of the servers under load out of {@code busy_machine}.
 *
 * <p>Not all of them can be named: a proxy has backends, and a container or another user hides its
 * sockets. But they all rest when the load does. So if other processes were busy during a trial,
 * only what they still use in a pause after it is taken for a disturbance.
 */
final class LoadedServers {
  private static final Duration PAUSE = Duration.ofMillis(150);

  /** Pauses are kept this far apart, so that short trials do not spend their time in them. */
  private static final long NANOS_BETWEEN_PAUSES = 2_000_000_000L;

  /** Under this part of what makes a machine busy, it does not matter whose work it is. */
  private static final double NEGLIGIBLE = 0.5;

  private record Place(Target target, Destination.Route route) {}

  private final Set<Place> places = new HashSet<>();
  private long nextPause = System.nanoTime();
  private double coresUsedAtRest;
  private int trialsAlive;
  private Machine.@Nullable Usage sinceFirstTrial;

  void add(Destination destination) {
    places.add(new Place(destination.target(), destination.route()));
  }

  /** The same contender, whose trials tell the machine's watch what work they caused. */
  Contender watching(Contender contender) {
    return (round, turns) -> {
      if (turns.isProfiled()) {
        // The verdict is out by now, and a pause would only cost rounds.
        return contender.measure(round, turns);
      }
      // The trials of a sliced round overlap, so they are watched as one, until the last ends.
      Machine.Usage usage =
          trialsAlive == 0 || sinceFirstTrial == null
              ? new Machine.Usage(List.of())
              : sinceFirstTrial;
      sinceFirstTrial = usage;
      trialsAlive++;
      Outcome outcome;
      try {
        outcome = contender.measure(round, turns);
      } finally {
        trialsAlive--;
      }
      if (trialsAlive == 0) {
        excuse(usage);
      }
      return outcome;
    };
  }

  private void excuse(Machine.Usage usage) {
    // A trial may be shorter than a tick of the CPU clocks, so the last pause has a say too.
    if (matters(usage.cores()) || matters(coresUsedAtRest)) {
      double unrelated = coresUsedAtRest();
      Machine.excuse(usage.cpuSeconds() - unrelated * usage.seconds());
    }
  }

  private static boolean matters(double cores) {
    return cores > NEGLIGIBLE * Machine.busyCores();
  }

  private double coresUsedAtRest() {
    if (System.nanoTime() - nextPause >= 0) {
      coresUsedAtRest = pause(List.of());
      if (matters(coresUsedAtRest)) {
        // A server may go on compiling, collecting or polling. Finding it is slow, so it comes
        // second.
        coresUsedAtRest = pause(processes());
      }
      nextPause = System.nanoTime() + NANOS_BETWEEN_PAUSES;
    }
    return coresUsedAtRest;
  }

  private static double pause(List<Integer> servers) {
    Machine.Usage usage = new Machine.Usage(servers);
    long end = System.nanoTime() + PAUSE.toNanos();
    // Ctrl-C waits for this, so that the trial that has just ended is still recorded.
    while (end - System.nanoTime() > 0) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
    return usage.cores();
  }

  private List<Integer> processes() {
    Set<Integer> processes = new HashSet<>();
    for (Place place : places) {
      for (int listener : Listeners.processesFor(place.target, place.route)) {
        List<Integer> tree = Proc.trees(List.of(listener));
        // A tree that holds Bakeoff, as that of systemd does, is more than a server.
        processes.addAll(tree.contains(Proc.self()) ? List.of(listener) : tree);
      }
    }
    return List.copyOf(processes);
  }
}
