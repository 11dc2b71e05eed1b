package dev.bakeoff.cli;

import dev.bakeoff.process.Background;
import dev.bakeoff.runner.ReportOptions;
import dev.bakeoff.text.Text;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Prints a plain line of progress now and then, for a log in which no bar can be drawn. A line that
 * is due waits for the next change of activity, which comes between trials. Only a trial or a build
 * that has lasted for seconds gets its line from a timer.
 */
final class Heartbeat implements AutoCloseable {
  private static final long FIRST = Duration.ofSeconds(10).toNanos();
  private static final long BETWEEN = Duration.ofSeconds(30).toNanos();
  private static final long PATIENCE = Duration.ofSeconds(5).toNanos();

  private final LongSupplier clock;
  private final Consumer<String> lines;
  private final long start;
  private long due = FIRST;
  private Supplier<String> activity = () -> "preparing";
  private boolean closed;
  private Background.@Nullable Repeater timer;

  /** The clock gives nanoseconds. */
  Heartbeat(LongSupplier clock, Consumer<String> lines) {
    this.clock = clock;
    this.lines = lines;
    start = clock.getAsLong();
  }

  /** One that beats on standard error if that is redirected, and is otherwise closed already. */
  static Heartbeat start(ReportOptions.Style style) {
    Heartbeat beat = new Heartbeat(System::nanoTime, System.err::println);
    beat.closed = style == ReportOptions.Style.NONE || Terminal.isTerminal(2);
    if (!beat.closed) {
      beat.timer = new Background.Repeater(Duration.ofNanos(FIRST + PATIENCE), beat::wake);
    }
    return beat;
  }

  /** Notes what goes on from now. The text must be masked, and is made only if it is printed. */
  synchronized void doing(Supplier<String> next) {
    activity = next;
    printIfLateBy(0);
  }

  /** Like {@link #doing} when a step ends. A line that is due waits for what begins next. */
  synchronized void backTo(Supplier<String> outer) {
    activity = outer;
  }

  /** The timer's step. Returns the nanoseconds until the next. */
  synchronized long wake() {
    printIfLateBy(PATIENCE);
    return due + PATIENCE - (clock.getAsLong() - start);
  }

  private void printIfLateBy(long nanos) {
    long spent = clock.getAsLong() - start;
    if (!closed && spent >= due + nanos) {
      long seconds = spent / 1_000_000_000;
      String time = String.format(Locale.ROOT, "[%d:%02d] ", seconds / 60, seconds % 60);
      lines.accept(time + Text.printable(activity.get()));
      due = spent - nanos + BETWEEN;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (timer != null) {
      timer.cancel();
    }
  }
}
