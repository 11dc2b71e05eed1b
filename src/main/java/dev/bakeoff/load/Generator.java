package dev.bakeoff.load;

import dev.bakeoff.load.driver.Driver;
import dev.bakeoff.load.driver.Feature;
import dev.bakeoff.load.driver.Protocol;
import dev.bakeoff.load.driver.Request;
import dev.bakeoff.load.driver.Transport;
import dev.bakeoff.process.signals.Interruption;
import io.netty.channel.DefaultEventLoopGroup;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The threads and connections of one trial. Connections stay open from one phase to the next. */
final class Generator implements AutoCloseable {
  private static final long WATCH_MILLISECONDS = 20;
  private static final long STUCK_NANOS = 5_000_000_000L;

  private final Driver driver;
  private final Interruption interruption;
  private final EventLoopGroup group;
  private final List<Lane> lanes = new ArrayList<>();
  private final List<Client> clients = new ArrayList<>();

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
   */
  record Result(
      Counts counts, @Nullable String abortReason, double cpuSeconds, double busiestShare) {}

  @SuppressWarnings("deprecation") // Thread.getId's successor is not in Java 17.
  Generator(Request request, Pace pace, Expectations expected, Interruption interruption)
      throws IOException {
    this.interruption = interruption;
    // Looking the host up, and finding the address that answers, can take seconds.
    Protocol.DriverFactory drivers = request.target().protocol().driver();
    driver = interruption.await(() -> drivers.create(request));
    ThreadFactory threads = new DefaultThreadFactory("bakeoff-load", true);
    group =
        request.target().protocol().has(Feature.BLOCKING)
            ? new DefaultEventLoopGroup(pace.connections(), threads)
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
    Phase none = new Phase(pace);
    Counts nothing = new Counts();
    for (int i = 0; i < pace.connections(); i++) {
      Lane lane = lanes.get(i % lanes.size());
      clients.add(new Client(driver, request, lane.loop, expected, everConnected, none, nothing));
      lane.clients.add(clients.get(i));
    }
  }

  /** Returns when every request that was issued has ended, one way or another. */
  Result run(Pace pace, boolean connectOnly) {
    List<Counts> counts = lanes.stream().map(lane -> new Counts()).toList();
    long[] laneCpu = lanes.stream().mapToLong(Lane::cpuNanos).toArray();
    double cpu = processCpuSeconds();
    Phase phase = new Phase(pace);
    for (int i = 0; i < lanes.size(); i++) {
      Lane lane = lanes.get(i);
      Counts own = counts.get(i);
      lane.loop.execute(
          () -> lane.clients.forEach(client -> client.begin(phase, own, connectOnly)));
    }
    await(phase);
    phase.throwOwnFault();
    double nanos = (double) (System.nanoTime() - phase.start);
    cpu = processCpuSeconds() - cpu;
    Counts total = new Counts();
    if (phase.abortReason() != null) {
      return new Result(total, phase.abortReason(), cpu, 0);
    }
    counts.forEach(total::add);
    LongSummaryStatistics used =
        IntStream.range(0, lanes.size())
            .mapToLong(i -> lanes.get(i).cpuNanos() - laneCpu[i])
            .summaryStatistics();
    return new Result(
        total,
        null,
        cpu,
        Math.max(
                (double) used.getMax(),
                (double) used.getSum() / Runtime.getRuntime().availableProcessors())
            / nanos);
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
