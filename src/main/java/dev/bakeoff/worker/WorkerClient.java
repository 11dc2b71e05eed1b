package dev.bakeoff.worker;

import dev.bakeoff.io.Resources;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * Gives jobs to fresh {@link Worker}s, and keeps the scratch files that they need. A worker's
 * failure becomes a failed {@link TaskReply}. Only trouble that no contender caused is thrown, as
 * {@link BadInput}, and ends the study.
 */
public final class WorkerClient {
  private static final int PROBE_BYTES = 1 << 16;

  /** Every worker for Node or Python finds these beside itself. */
  private static final List<String> PROTOCOLS = List.of("protocol.js", "bakeoff_protocol.py");

  private final RunContext context;
  private final Map<List<String>, Path> scriptFolders = new HashMap<>();

  /** All that a worker is asked about one request. */
  public interface Job<Q, R> {
    R run(Worker worker, Q request) throws WorkerFailure;
  }

  public WorkerClient(RunContext context) {
    this.context = context;
  }

  public RunContext context() {
    return context;
  }

  public <Q extends Record & TaskRequest, R extends Record> TaskReply<R> ask(
      WorkerCommand command, Task<Q, R> task, Q request) {
    return askAll(command, task, List.of(request)).get(0);
  }

  public <Q extends Record & TaskRequest, R extends Record> List<TaskReply<R>> askAll(
      WorkerCommand command, Task<Q, R> task, List<Q> requests) {
    return runAll(command, requests, (worker, request) -> worker.ask(task, request));
  }

  public <Q extends TaskRequest, R> TaskReply<R> run(
      WorkerCommand command, Q request, Job<Q, R> job) {
    return runAll(command, List.of(request), job).get(0);
  }

  /**
   * Has one worker do the job for all the requests, which saves starting one for each. If it dies,
   * the request in hand fails and a new worker does the rest.
   */
  public <Q extends TaskRequest, R> List<TaskReply<R>> runAll(
      WorkerCommand command, List<Q> requests, Job<Q, R> job) {
    List<TaskReply<R>> replies = new ArrayList<>();
    while (replies.size() < requests.size()) {
      replies.addAll(runInOne(command, requests.subList(replies.size(), requests.size()), job));
    }
    for (int i = 0; i < replies.size(); i++) {
      if (replies.get(i).outcome().status() == Status.FAILED) {
        stopIfOwnFault(requests.get(i));
      }
    }
    return replies;
  }

  /** Runs one process. It returns at least one reply, and fewer than asked if the process died. */
  private <Q, R> List<TaskReply<R>> runInOne(
      WorkerCommand command, List<Q> requests, Job<Q, R> job) {
    List<TaskReply<R>> replies = new ArrayList<>();
    try (Worker worker =
        Worker.start(command, OptionalInt.empty(), context, Protocol.Problem::reason)) {
      for (Q request : requests) {
        try {
          replies.add(TaskReply.of(job.run(worker, request)));
        } catch (WorkerFailure e) {
          replies.add(TaskReply.failed(e));
          // How a worker ends could add nothing to the failure of its only request.
          boolean hasFailed = requests.size() == 1 && e.outcome().status() == Status.FAILED;
          if (hasFailed || !worker.isInStep()) {
            return replies;
          }
        }
      }
      worker.awaitCleanExit();
      return replies;
    } catch (WorkerFailure e) {
      // If it ended badly after several requests, any may be the cause, so each is asked alone.
      return replies.size() <= 1
          ? List.of(TaskReply.failed(e))
          : requests.stream().map(each -> runInOne(command, List.of(each), job).get(0)).toList();
    }
  }

  /** Writes a scratch file that a worker needs, such as its script, and returns its path. */
  public Path writeScratch(String name, String text) {
    Path file = context.scratch(name);
    try {
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw cannotUse(file, e);
    }
  }

  /**
   * The path of a script that ships beside a class. It is written on first use, in one folder with
   * the others of its {@code family}, which it may import.
   */
  public Path script(Class<?> neighbour, List<String> family, String name) {
    Path script =
        scriptFolders
            .computeIfAbsent(family, unused -> writeScripts(neighbour, family))
            .resolve(name);
    requireScratch(script);
    return script;
  }

  private Path writeScripts(Class<?> neighbour, List<String> names) {
    Path folder = context.scratch("workers");
    try {
      Files.createDirectory(folder);
      for (String name : names) {
        Files.writeString(folder.resolve(name), Resources.text(neighbour, name));
      }
      for (String name : PROTOCOLS) {
        Files.writeString(folder.resolve(name), Resources.text(WorkerClient.class, name));
      }
      return folder;
    } catch (IOException e) {
      throw cannotUse(folder, e);
    }
  }

  /** Ends the study if a scratch file that a worker needs has been deleted. */
  public static void requireScratch(Path file) {
    if (!Files.exists(file)) {
      throw new BadInput(
          "the scratch file " + file + " was deleted while in use; set TMPDIR to a safer place");
    }
  }

  /**
   * A failure stays in the journal even after {@code --resume}. So before one is recorded, this
   * checks that Bakeoff's own files did not cause it, by being deleted or by filling the disk.
   */
  private void stopIfOwnFault(TaskRequest request) {
    request.scratchInputs().forEach(WorkerClient::requireScratch);
    Path probe = context.scratch("probe");
    try {
      Files.delete(Files.write(probe, new byte[PROBE_BYTES]));
    } catch (IOException e) {
      throw cannotUse(probe, e);
    }
  }

  private static BadInput cannotUse(Path file, IOException cause) {
    return new BadInput(
        "cannot use the scratch folder "
            + file.getParent()
            + ": "
            + BadInput.explain(cause)
            + "; make room there, or set TMPDIR");
  }
}
