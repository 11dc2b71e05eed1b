package dev.bakeoff.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.model.Metric;
import dev.bakeoff.process.cleanup.Marks;
import dev.bakeoff.process.linux.AddressLayout;
import dev.bakeoff.process.linux.Sentinel;
import dev.bakeoff.process.signals.Interruption;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A child that stays alive and answers lines on its standard input. Several may be alive at once,
 * which a {@link Launcher} does not allow. Neither the child nor what it started outlives {@link
 * #close}, or Bakeoff.
 */
public final class Conversation implements AutoCloseable {
  private static final String MARK_NAME = "BAKEOFF_WORKER";

  /** How long the output may stay open after the child has ended, as one of its own may hold it. */
  private static final long LAST_OUTPUT_MILLIS = 500;

  private static final int LONGEST_LINE = 1 << 20;

  private final Interruption interruption;
  private final Sentinel sentinel;
  private final Process process;
  private final String mark;
  private final Tail output = new Tail();
  private final BlockingQueue<Optional<String>> answers = new LinkedBlockingQueue<>();
  private final long allowedNanos;
  private long usedNanos;
  private boolean timedOut;
  private boolean over;

  /**
   * How to start the child.
   *
   * @param timeout a limit on the total time spent waiting for it, or null for none
   * @param answerPrefix starts each line that is an answer; other lines are only kept as evidence
   * @param layout if present, children with equal numbers get the same addresses; it needs Linux
   */
  public record Start(
      List<String> command,
      Path directory,
      Map<String, String> environment,
      @Nullable Duration timeout,
      String answerPrefix,
      OptionalInt layout) {}

  public Conversation(Start start, Interruption interruption) throws IOException {
    this.interruption = interruption;
    allowedNanos = start.timeout() == null ? Long.MAX_VALUE : start.timeout().toNanos();
    String id = UUID.randomUUID().toString();
    mark = MARK_NAME + "=" + id;
    ProcessBuilder builder = builder(start);
    builder.environment().put(MARK_NAME, id);
    try {
      sentinel = Sentinel.portable();
    } catch (IOException e) {
      throw OwnFault.cannot("start /bin/sh", e);
    }
    sentinel.guard(mark);
    try {
      process =
          start.layout().isPresent()
              ? AddressLayout.start(
                  start.layout().getAsInt(), stack -> withStack(builder, stack).start())
              : builder.start();
    } catch (IOException e) {
      sentinel.close();
      throw e;
    }
    sentinel.guard(process.pid() + " " + mark);
    Background.THREADS.execute(() -> listen(start.answerPrefix()));
    Background.THREADS.execute(this::noticeExit);
  }

  private static ProcessBuilder builder(Start start) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder()
            .directory(start.directory().toAbsolutePath().toFile())
            .redirectErrorStream(true);
    OsText.restoreLocale(builder.environment());
    builder.environment().putAll(start.environment());
    Marks.markTrial(builder.environment());
    Launch launch =
        Launch.of(
            start.command(), start.directory(), start.environment(), Sink.NOWHERE, Sink.NOWHERE);
    return builder.command(Prelude.withUserLimit(launch.resolved(), builder.environment()));
  }

  private static ProcessBuilder withStack(ProcessBuilder builder, OptionalLong stackKib) {
    String script = AddressLayout.limitInShell(stackKib) + "exec \"$@\"";
    return builder.command(Prelude.through(script, builder.command(), builder.environment()));
  }

  /**
   * A very long line comes in pieces, so that a child that prints without end fills no memory. An
   * answer is always whole.
   */
  private static @Nullable String nextLine(InputStream in, String answerPrefix) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        return line.size() == 0 ? null : line.toString(UTF_8);
      }
      line.write(next);
      if (line.size() == LONGEST_LINE && !line.toString(UTF_8).startsWith(answerPrefix)) {
        break;
      }
    }
    return line.toString(UTF_8);
  }

  private void listen(String answerPrefix) {
    try (InputStream in = process.getInputStream()) {
      for (String line = nextLine(in, answerPrefix);
          line != null;
          line = nextLine(in, answerPrefix)) {
        if (line.startsWith(answerPrefix)) {
          answers.add(Optional.of(line.substring(answerPrefix.length()).strip()));
        } else if (!line.isEmpty()) {
          output.write((line + "\n").getBytes(UTF_8));
        }
      }
    } catch (IOException e) {
      // Killing the child closes the stream, which is the end of its answers like any other.
    }
    answers.add(Optional.empty());
  }

  private void noticeExit() {
    try {
      process.waitFor();
      Thread.sleep(LAST_OUTPUT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    answers.add(Optional.empty());
  }

  public int pid() {
    return (int) process.pid();
  }

  public void say(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      // The child has ended, which the wait for its answer will show.
    }
  }

  /** Closes the child's standard input, which tells it that nothing more will be asked. */
  public void hangUp() {
    try {
      process.getOutputStream().close();
    } catch (IOException e) {
      // The child has ended already.
    }
  }

  /** The next answer, without its prefix. It is empty once the child has ended or timed out. */
  public Optional<String> hear() {
    if (over) {
      return Optional.empty();
    }
    Optional<String> answer = charged(this::nextAnswer);
    over = answer.isEmpty();
    return answer;
  }

  /**
   * Like {@link #hear}, but also empty once this long has passed, after which it may be retried.
   */
  public Optional<String> hearWithin(Duration limit) {
    if (over || limit.toNanos() >= allowedNanos - usedNanos) {
      return hear();
    }
    Optional<Optional<String>> answer =
        charged(left -> Optional.ofNullable(answers.poll(limit.toNanos(), TimeUnit.NANOSECONDS)));
    over |= answer.isPresent() && answer.get().isEmpty();
    return answer.orElse(Optional.empty());
  }

  /** Whether no more answers will come. */
  public boolean isOver() {
    return over;
  }

  private Optional<String> nextAnswer(long nanosLeft) throws InterruptedException {
    Optional<String> answer = answers.poll(nanosLeft, TimeUnit.NANOSECONDS);
    if (answer == null) {
      timedOut = true;
      return Optional.empty();
    }
    return answer;
  }

  /** Waits for the child to end. The wall time in the result is the time spent waiting for it. */
  public Exit awaitExit() {
    while (!over) {
      hear();
    }
    timedOut = timedOut || !charged(left -> process.waitFor(left, TimeUnit.NANOSECONDS));
    Proc.killTree(process);
    int code = process.onExit().join().exitValue();
    if (code != 0) {
      interruption.sleep(Launcher.SIGNAL_DELIVERY);
    }
    // The JDK reports death by signal n as the code 128 + n.
    int signal = code > 128 && code <= 128 + 64 ? code - 128 : 0;
    return new Exit(code, signal, timedOut, Map.of(Metric.WALL_TIME, usedNanos / 1e9));
  }

  /** The end of what the child printed, apart from its answers. */
  public Tail output() {
    return output;
  }

  private interface Wait<T> {
    T atMost(long nanos) throws InterruptedException;
  }

  /** Waits at the cost of the child's timeout. Ctrl-C kills the child, which ends the wait. */
  private <T> T charged(Wait<T> wait) {
    long start = System.nanoTime();
    try {
      return interruption.during(
          () -> Proc.killTree(process),
          () -> {
            try {
              return wait.atMost(allowedNanos - usedNanos);
            } catch (InterruptedException e) {
              throw new IllegalStateException(e);
            }
          });
    } finally {
      usedNanos += System.nanoTime() - start;
    }
  }

  @Override
  public void close() {
    Proc.killTree(process);
    process.onExit().join();
    // The child's id may now be reused, so the sentinel finds what is left by the mark alone.
    sentinel.guard(mark);
    sentinel.close();
  }
}
