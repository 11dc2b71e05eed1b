package dev.bakeoff.format.tasks;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.api.Codec;
import dev.bakeoff.format.tree.CannotHold;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.model.Status;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Does the requests in a file, one on each line. docs/worker-protocol.md describes them. */
public final class FormatWorker {
  private static final long STACK_BYTES = 256L << 20;

  private final Map<String, Dataset> datasets = new HashMap<>();

  private FormatWorker() {}

  public static void main(String[] arguments) throws Exception {
    List<String> requests = Files.readAllLines(Path.of(arguments[0]));
    FutureTask<Boolean> work = new FutureTask<>(() -> new FormatWorker().doAll(requests));
    // Deep documents recurse far in every library.
    new Thread(null, work, "worker", STACK_BYTES).start();
    try {
      work.get();
    } finally {
      System.out.flush();
    }
    System.exit(0);
  }

  private boolean doAll(List<String> requests) throws IOException {
    for (String line : requests) {
      Node request = Json.parse(line);
      Files.writeString(Path.of(request.get("reply").text()), Json.line(attempt(request)));
    }
    return true;
  }

  private Object attempt(Node request) {
    try {
      return perform(request);
    } catch (CannotHold e) {
      return problem(Status.UNSUPPORTED, e.getMessage());
    } catch (RoundTripCheck.Altered e) {
      return problem(Status.WRONG, e.getMessage());
    } catch (OwnFault e) {
      return Json.object("status", Status.FAILED, "reason", e.getMessage(), "stop_study", true);
    } catch (BadInput e) {
      return problem(Status.FAILED, e.getMessage());
    } catch (OutOfMemoryError e) {
      return problem(Status.FAILED, "the worker ran out of memory; raise --worker-heap");
    } catch (Exception | LinkageError | StackOverflowError | AssertionError e) {
      return problem(
          Status.FAILED,
          e
              + Arrays.stream(e.getStackTrace())
                  .limit(3)
                  .map(frame -> "\nat " + frame)
                  .collect(joining()));
    }
  }

  private static Object problem(Status status, @Nullable String reason) {
    return Json.object("status", status, "reason", reason);
  }

  private Object perform(Node request) throws Exception {
    String task = request.get("task").text();
    if (task.equals("inspect")) {
      return Inspection.of(request);
    }
    if (task.equals("list")) {
      return Json.object(
          "status",
          Status.OK,
          "codecs",
          JarCodecs.load(request.get("jars").texts()).stream().map(Codec::name).toList());
    }
    Dataset dataset =
        datasets.computeIfAbsent(request.get("data").text(), file -> new Dataset(Path.of(file)));
    CodecJob job = new CodecJob(request, dataset);
    Map<String, @Nullable Object> reply = Json.object("status", Status.OK);
    switch (task) {
      case "verify" -> reply.put("size", job.verify());
      case "time" -> reply.putAll(job.time());
      case "decode" -> job.decodeOnce();
      case "idle" -> job.codec();
      case "schemas" -> job.writeSchemas();
      default -> throw new BadInput("unknown task " + task);
    }
    return reply;
  }
}
