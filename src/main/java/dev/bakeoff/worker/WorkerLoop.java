package dev.bakeoff.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.management.ThreadMXBean;
import dev.bakeoff.io.Json;
import dev.bakeoff.model.Status;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The worker's end of the {@link Protocol}, for workers that run on Bakeoff's own classes. A
 * worker's {@code main} gives it a handler for each request, and then calls {@link #serveAndExit}.
 */
public final class WorkerLoop {
  /** Libraries recurse on nested data, and the default stack is too small for deep data. */
  private static final long STACK_BYTES = 256L << 20;

  private static final int FRAMES_SHOWN = 3;

  /** By a request's first word, what turns the rest of it into the JSON of its answer. */
  private final Map<String, Handler<String, String>> handlers = new HashMap<>();

  private final Map<Class<? extends Exception>, Status> expected = new LinkedHashMap<>();
  private final String outOfMemoryRemedy;

  /** Does one task. Whatever it throws becomes the answer, and the worker goes on to the next. */
  @FunctionalInterface
  public interface Handler<Q, R> {
    R handle(Q request) throws Exception;
  }

  /**
   * Work to be timed. Each operation has its own loop, so that the JIT sees only one target at the
   * call inside it and can inline that. A loop shared by all would add a virtual call to each call.
   */
  @FunctionalInterface
  public interface Operation {
    /** Does the work this many times, and passes each result to {@link Blackhole#consume}. */
    void repeat(long calls) throws Exception;

    /** How long the last {@link #repeat} spent on making its inputs, which is not timed. */
    default long untimedNanos() {
      return 0;
    }
  }

  /** {@code outOfMemoryRemedy} tells the user how to give this worker more memory. */
  public WorkerLoop(String outOfMemoryRemedy) {
    this.outOfMemoryRemedy = outOfMemoryRemedy;
    expected.put(BadInput.class, Status.FAILED);
  }

  public <Q extends Record, R extends Record> void on(Task<Q, R> task, Handler<Q, R> handler) {
    handlers.put(
        task.name(), json -> Json.line(handler.handle(Json.read(json, task.requestType()))));
  }

  /** For a request that is only a word. */
  public void on(String word, Callable<? extends Record> handler) {
    handlers.put(word, nothing -> Json.line(handler.call()));
  }

  /**
   * Lets Bakeoff warm and time operations. These answers are written by hand, because a JSON
   * library that is used between slices would change how the JIT compiles a contender that uses it.
   *
   * @param hasHelpers tells whether other threads have done some of the work
   */
  public void offer(Function<String, Operation> operations, BooleanSupplier hasHelpers) {
    handlers.put(
        Protocol.TIME,
        rest -> {
          int space = rest.indexOf(' ');
          return time(
              operations.apply(rest.substring(0, space)),
              Long.parseLong(rest.substring(space + 1)));
        });
    handlers.put(
        Protocol.STATE,
        nothing ->
            "{\"compiler_nanos\":"
                + Jit.compilerNanos()
                + ",\"helpers\":"
                + hasHelpers.getAsBoolean()
                + "}");
  }

  private static String time(Operation operation, long calls) throws Exception {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long allocatedBefore = threads.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    operation.repeat(calls);
    long nanos = System.nanoTime() - start;
    long allocated = threads.getCurrentThreadAllocatedBytes() - allocatedBefore;
    return "{\"nanos\":"
        + (nanos - operation.untimedNanos())
        + ",\"nanos_in_all\":"
        + nanos
        + ",\"allocated_bytes\":"
        + allocated
        + "}";
  }

  /** Answers this exception with a status and its message alone, without a stack trace. */
  public void expect(Class<? extends Exception> type, Status status) {
    expected.put(type, status);
  }

  /** Serves the requests, and then ends the JVM, even if a library has left threads running. */
  public void serveAndExit() throws ExecutionException, InterruptedException {
    FutureTask<@Nullable Void> work =
        new FutureTask<>(
            () -> {
              // A library may replace System.out.
              serve(System.in, new FileOutputStream(FileDescriptor.out));
              return null;
            });
    new Thread(null, work, Protocol.THREAD_NAME, STACK_BYTES).start();
    try {
      work.get();
    } finally {
      System.out.flush();
    }
    System.exit(0);
  }

  /** Answers requests until Bakeoff closes their stream. */
  void serve(InputStream requests, OutputStream answers) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(requests, UTF_8));
    say(answers, Protocol.START + " {\"pid\":" + ProcessHandle.current().pid() + "}");
    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
      int space = line.indexOf(' ');
      say(
          answers,
          space < 0
              ? answer(line, "")
              : answer(line.substring(0, space), line.substring(space + 1)));
    }
  }

  /** It is one write, and starts a new line, so that other output cannot get into it. */
  private static void say(OutputStream answers, String answer) throws IOException {
    answers.write(("\n" + Protocol.MARK + answer + "\n").getBytes(UTF_8));
  }

  private String answer(String word, String rest) {
    Handler<String, String> handler = handlers.get(word);
    if (handler == null) {
      return Protocol.UNKNOWN;
    }
    try {
      return word + " " + handler.handle(rest);
    } catch (StopStudy e) {
      return problem(Status.FAILED, e.getMessage(), true);
    } catch (OutOfMemoryError e) {
      return problem(Status.FAILED, "the worker ran out of memory; " + outOfMemoryRemedy, false);
    } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
      return problem(e);
    }
  }

  private String problem(Throwable thrown) {
    for (Map.Entry<Class<? extends Exception>, Status> known : expected.entrySet()) {
      if (known.getKey().isInstance(thrown)) {
        return problem(known.getValue(), thrown.getMessage(), false);
      }
    }
    String frames =
        Arrays.stream(thrown.getStackTrace())
            .limit(FRAMES_SHOWN)
            .map(frame -> "\nat " + frame)
            .collect(joining());
    return problem(Status.FAILED, thrown + frames, false);
  }

  private static String problem(Status status, @Nullable String reason, boolean stopStudy) {
    Protocol.Problem problem = new Protocol.Problem(String.valueOf(reason), List.of(), stopStudy);
    return Words.of(status) + " " + Json.line(problem);
  }
}
