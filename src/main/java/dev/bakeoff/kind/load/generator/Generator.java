package dev.bakeoff.kind.load.generator;

import dev.bakeoff.kind.load.counts.Counts;
import dev.bakeoff.kind.load.counts.Throughput;
import dev.bakeoff.kind.load.driver.Destination;
import dev.bakeoff.kind.load.driver.Driver;
import dev.bakeoff.kind.load.driver.Exchange;
import dev.bakeoff.kind.load.driver.Feature;
import dev.bakeoff.kind.load.driver.Protocol;
import dev.bakeoff.kind.load.driver.socket.Transport;
import dev.bakeoff.kind.load.reply.Expectations;
import dev.bakeoff.kind.load.traffic.Sequence;
import dev.bakeoff.kind.load.traffic.User;
import dev.bakeoff.process.linux.Affinity;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.text.Quantities;
import io.netty.channel.DefaultEventLoopGroup;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The threads and connections of one trial. Connections stay open from one phase to the next. */
public final class Generator implements AutoCloseable {
  private static final long WATCH_MILLISECONDS = 20;
  private static final int MOST_MASKED_USERS = 256;
  private static final long STUCK_NANOS = 5_000_000_000L;

  private final Driver driver;
  private final Sequence sequence;
  private final Expectations expected;
  private final List<User> users = new ArrayList<>();
  private final Interruption interruption;
  private final EventLoopGroup group;
  private final List<Lane> lanes = new ArrayList<>();
  private final List<Client> clients = new ArrayList<>();
  private int cores = Runtime.getRuntime().availableProcessors();

  /** One thread and its connections. */
  private record Lane(EventLoop loop, long threadId, List<Client> clients) {
    long cpuNanos() {
      return ManagementFactory.getThreadMXBean().getThreadCpuTime(threadId);
    }
  }

  /**
   * What a phase gave.
   *
   * @param busiestShare how much of the time the busiest thread, or all cores, worked for Bakeoff
   * @param slicedThroughput null for a whole trial, whose counts give its throughput
   */
  public record Result(
      Counts counts,
      @Nullable String abortReason,
      double cpuSeconds,
      double busiestShare,
      @Nullable Double slicedThroughput) {
    public Result(
        Counts counts, @Nullable String abortReason, double cpuSeconds, double busiestShare) {
      this(counts, abortReason, cpuSeconds, busiestShare, null);
    }

    public Result withThroughput(double throughput) {
      return new Result(counts, abortReason, cpuSeconds, busiestShare, throughput);
    }
  }

  @SuppressWarnings("deprecation") // Thread.getId's successor is not in Java 17.
  public Generator(Workload workload, Pace pace, Sequence sequence, Interruption interruption)
      throws IOException {
    Destination destination = workload.destination();
    this.sequence = sequence;
    expected = workload.expected();
    expected.addReferences(workload.traffic().isPlain());
    this.interruption = interruption;
    // Looking the host up, and finding the address that answers, can take seconds.
    Protocol.DriverFactory drivers = destination.target().protocol().driver();
    driver = interruption.await(() -> drivers.create(destination));
    ThreadFactory threads = new DefaultThreadFactory("bakeoff-load", true);
    group =
        destination.target().protocol().has(Feature.BLOCKING)
            ? new DefaultEventLoopGroup(pace.users(), threads)
            : new MultiThreadIoEventLoopGroup(pace.threads(), threads, Transport.BEST.handlers());
    group.forEach(
        loop ->
            lanes.add(
                new Lane(
                    (EventLoop) loop,
                    loop.submit(() -> Thread.currentThread().getId())
                        .syncUninterruptibly()
                        .getNow(),
                    new ArrayList<>())));
    AtomicBoolean everConnected = new AtomicBoolean();
    Phase none = new Phase(pace, Phase.Purpose.LOAD);
    Counts nothing = new Counts();
    int streams = destination.route().streams();
    for (int first = 0; first < pace.users(); first += streams) {
      Lane lane = lanes.get(first / streams % lanes.size());
      Function<Exchange, Driver.Connection> connections = driver.sharingOneSocket(lane.loop);
      for (int i = first; i < Math.min(pace.users(), first + streams); i++) {
        users.add(
            new User(workload.traffic(), sequence, i, workload.expected().references() != null));
        Visit visit = new Visit(workload, users.get(i), pace.users());
        clients.add(
            new Client(workload, visit, lane.loop, connections, everConnected, none, nothing));
        lane.clients.add(clients.get(i));
      }
    }
  }

  /** Keeps its threads on these CPUs, which are known to be available. */
  public void pin(BitSet cpus) {
    cores = cpus.cardinality();
    lanes.forEach(
        lane -> lane.loop.submit(() -> Affinity.pinThisThread(cpus)).syncUninterruptibly());
  }

  /** Returns when every request that was issued has ended, one way or another. */
  public Result run(Pace pace, Phase.Purpose purpose) {
    Tally tally = newTally();
    tally.run(pace, purpose);
    return tally.result();
  }

  public Result run(Pace pace) {
    return run(pace, Phase.Purpose.LOAD);
  }

  /** Between phases: puts every user at the start of what is measured. */
  public void startMeasuring() {
    sequence.startMeasuring();
    expected.addReferences(true);
    users.forEach(User::startAfresh);
  }

  /** Between phases. A kept log may show any user's token, but masking thousands would be slow. */
  public void keepSecrets() {
    users.stream().limit(MOST_MASKED_USERS).forEach(User::keepSecrets);
  }

  public Tally newTally() {
    return new Tally();
  }

  /** What each connection did in the last phase, always in the same order. */
  public List<Throughput.Share> shares() {
    return clients.stream().map(Client::share).toList();
  }

  /** The totals of one phase or more. The time between phases is no part of them. */
  public final class Tally {
    private final List<Counts> counts = lanes.stream().map(lane -> new Counts()).toList();
    private final long[] laneCpu = lanes.stream().mapToLong(Lane::cpuNanos).toArray();
    private double cpu;
    private long nanos;
    private @Nullable String abortReason;

    /** Adds a phase, all of whose requests are awaited. Returns false if it was aborted. */
    public boolean run(Pace pace, Phase.Purpose purpose) {
      double cpuBefore = processCpuSeconds();
      Phase phase = new Phase(pace, purpose);
      for (int i = 0; i < lanes.size(); i++) {
        Lane lane = lanes.get(i);
        Counts own = counts.get(i);
        lane.loop.execute(() -> lane.clients.forEach(client -> client.begin(phase, own)));
      }
      await(phase);
      phase.throwOwnFault();
      nanos += System.nanoTime() - phase.start;
      cpu += processCpuSeconds() - cpuBefore;
      abortReason = phase.abortReason();
      return abortReason == null;
    }

    public double seconds() {
      return nanos / 1e9;
    }

    public long requests() {
      return counts.stream().mapToLong(Counts::requests).sum();
    }

    /** The mean latency on the thread where it is longest. */
    public double meanSeconds() {
      return counts.stream().mapToDouble(Counts::meanSeconds).max().orElse(0);
    }

    public Result result() {
      Counts total = new Counts();
      if (abortReason != null) {
        return new Result(total, abortReason, cpu, 0);
      }
      counts.forEach(total::add);
      total.shares.addAll(shares());
      LongSummaryStatistics used =
          IntStream.range(0, lanes.size())
              .mapToLong(i -> lanes.get(i).cpuNanos() - laneCpu[i])
              .summaryStatistics();
      double busiest = Math.max((double) used.getMax(), (double) used.getSum() / cores);
      return new Result(total, null, cpu, busiest / (double) nanos);
    }
  }

  private void await(Phase phase) {
    try {
      while (!phase.active.await(WATCH_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        interruption.check();
        long now = System.nanoTime();
        for (Client client : clients) {
          if (client.expire(now) > STUCK_NANOS) {
            phase.abort("a request passed its time-out and could not be cancelled");
          }
        }
      }
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Leaves the CPU to whatever still works in this JVM between phases, which is its compiler, until
   * that has nothing left to do or until {@code end}.
   */
  public static void awaitIdle(long end, Interruption interruption) {
    Duration glance = Duration.ofMillis(50);
    double cpu;
    do {
      cpu = processCpuSeconds();
      interruption.sleep(glance);
    } while (processCpuSeconds() - cpu > Quantities.seconds(glance) / 3 && System.nanoTime() < end);
  }

  static double processCpuSeconds() {
    return ((com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
            .getProcessCpuTime()
        / 1e9;
  }

  @Override
  public void close() {
    lanes.forEach(lane -> lane.loop.execute(() -> lane.clients.forEach(Client::stop)));
    clients.forEach(Client::cancel);
    group.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly(2, TimeUnit.SECONDS);
    driver.close();
  }
}
