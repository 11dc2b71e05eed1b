package dev.bakeoff.worker;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Status;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * The worker's end of the protocol, for workers that run on the JVM. A worker's {@code main} gives
 * it a handler for each task, and then calls {@link #serveAndExit}.
 */
public final class WorkerLoop {
  /** Libraries recurse on nested data, and the default stack is too small for deep data. */
  private static final long STACK_BYTES = 256L << 20;

  static final String THREAD_NAME = "worker";

  private static final int FRAMES_SHOWN = 3;

  private final Map<String, Handler<String, Record>> handlers = new HashMap<>();
  private final Map<Class<? extends Exception>, Status> expected = new LinkedHashMap<>();
  private final String outOfMemoryRemedy;

  /** Does one task. Whatever it throws becomes the reply, and the worker goes on to the next. */
  @FunctionalInterface
  public interface Handler<Q, R> {
    R handle(Q request) throws Exception;
  }

  /** {@code outOfMemoryRemedy} tells the user how to give this worker more memory. */
  public WorkerLoop(String outOfMemoryRemedy) {
    this.outOfMemoryRemedy = outOfMemoryRemedy;
    expected.put(BadInput.class, Status.FAILED);
  }

  public <Q extends Record & TaskRequest, R extends Record> void on(
      Task<Q, R> task, Handler<Q, R> handler) {
    handlers.put(task.name(), line -> handler.handle(Json.read(line, task.requestType())));
  }

  /** Answers this exception with a status and its message alone, without a stack trace. */
  public void expect(Class<? extends Exception> type, Status status) {
    expected.put(type, status);
  }

  /** Serves the requests, and then ends the JVM, even if a library has left threads running. */
  public void serveAndExit(Path requestFile) throws ExecutionException, InterruptedException {
    FutureTask<@Nullable Void> work =
        new FutureTask<>(
            () -> {
              serve(requestFile);
              return null;
            });
    new Thread(null, work, THREAD_NAME, STACK_BYTES).start();
    try {
      work.get();
    } finally {
      System.out.flush();
    }
    System.exit(0);
  }

  /** Answers the requests in a file, which has one on each line. */
  void serve(Path requestFile) throws IOException {
    for (String line : Files.readAllLines(requestFile)) {
      Protocol.RequestHeader header = Json.read(line, Protocol.RequestHeader.class);
      Files.writeString(Path.of(header.reply()), answer(header.task(), line));
    }
  }

  private String answer(String task, String line) {
    Handler<String, Record> handler = handlers.get(task);
    if (handler == null) {
      return problem(Status.FAILED, "unknown task " + task, false);
    }
    try {
      return Protocol.message(new Protocol.ReplyHeader(Status.OK), handler.handle(line));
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
    return Protocol.message(
        new Protocol.ReplyHeader(status), new Protocol.Problem(String.valueOf(reason), stopStudy));
  }
}
