package dev.bakeoff.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.engine.Turns;
import dev.bakeoff.io.Resources;
import dev.bakeoff.process.Conversation;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Sink;
import dev.bakeoff.process.Tail;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Bakeoff's end of the protocol: it starts a fresh worker, hands it requests, and reads the
 * replies. A worker that crashes, hangs or answers nonsense gives a failed {@link TaskReply}. Only
 * trouble that no contender caused is thrown, as {@link BadInput}, and ends the study.
 */
public final class WorkerClient {
  private static final int PROBE_BYTES = 1 << 16;
  private static final int SIGKILL = 9;

  private final RunContext context;
  private final Map<List<String>, Path> scriptFolders = new HashMap<>();

  public WorkerClient(RunContext context) {
    this.context = context;
  }

  /**
   * Whether a {@link SlicePlan} may name a CPU. That needs the system calls of Linux's launcher.
   */
  public boolean canPin() {
    return context.launcher().accountsFully();
  }

  public <Q extends Record & TaskRequest, R extends Record> TaskReply<R> ask(
      WorkerCommand command, Task<Q, R> task, Q request) {
    return askAll(command, task, List.of(request)).get(0);
  }

  /**
   * Has one worker do all the requests, which saves starting one for each. If it dies, the request
   * in hand fails and a new worker does the rest. Only a {@link WorkerLoop} takes several requests;
   * a user's worker must be asked one at a time.
   */
  public <Q extends Record & TaskRequest, R extends Record> List<TaskReply<R>> askAll(
      WorkerCommand command, Task<Q, R> task, List<Q> requests) {
    List<RawReply> replies = new ArrayList<>();
    while (replies.size() < requests.size()) {
      replies.addAll(
          runWorker(command, task.name(), requests.subList(replies.size(), requests.size())));
    }
    for (int i = 0; i < replies.size(); i++) {
      if (replies.get(i).failed()) {
        stopIfOwnFault(requests.get(i), replies.get(i));
      }
    }
    return replies.stream().map(reply -> reply.as(task.replyType())).toList();
  }

  /**
   * Has a fresh worker time operations in slices, one in each of its turns. The command's timeout
   * counts only the time that the worker has the machine.
   *
   * @param figures makes the reply from the totals of each operation that was timed
   */
  public <Q extends Record & TaskRequest, R> TaskReply<R> askInSlices(
      WorkerCommand command,
      Task<Q, Task.Done> task,
      Q request,
      SlicePlan plan,
      Turns turns,
      Function<Map<String, SliceTotals>, R> figures) {
    Path replyFile = context.scratch("reply.json");
    Path requestFile = writeRequests(task.name(), List.of(request), List.of(replyFile));
    Conversation.Start start =
        new Conversation.Start(
            command.wordsFor(requestFile),
            command.directory(),
            command.environment(),
            command.timeout(),
            SliceServer.MARK,
            OptionalInt.empty());
    RawReply reply;
    try (Conversation worker = new Conversation(start, context.interruption())) {
      Optional<Map<String, SliceTotals>> totals;
      try {
        totals = new SlicedWorker(worker, turns).run(plan);
      } catch (BadInput e) {
        return new TaskReply<>(TaskReply.malformed(e), null);
      }
      reply = lastReply(worker, replyFile, totals.isPresent());
      if (reply.outcome().ok()) {
        return new TaskReply<>(reply.outcome(), figures.apply(totals.orElseThrow()));
      }
    } catch (IOException e) {
      reply = RawReply.failure("the worker could not start: " + BadInput.explain(e));
    }
    if (reply.failed()) {
      stopIfOwnFault(request, reply);
    }
    return new TaskReply<>(reply.outcome(), null);
  }

  /** Waits for a sliced worker to end. Its reply is OK only if it served all its slices. */
  private static RawReply lastReply(Conversation worker, Path replyFile, boolean servedAll) {
    Exit exit = worker.awaitExit();
    if (!Files.exists(replyFile)) {
      return crash("the worker ended without a reply", exit, worker.output());
    }
    RawReply reply = read(replyFile, exit);
    if (!reply.failed() && !exit.succeeded()) {
      return crash("the worker replied, but then ended badly", exit, worker.output());
    }
    return reply.outcome().ok() && !servedAll
        ? crash("the worker ended before its last slice", exit, worker.output())
        : reply;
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

  /** Runs one process. It returns at least one reply, and fewer than asked if the process died. */
  private List<RawReply> runWorker(
      WorkerCommand command, String task, List<? extends Record> requests) {
    List<Path> replyFiles = requests.stream().map(unused -> context.scratch("reply.json")).toList();
    Path requestFile = writeRequests(task, requests, replyFiles);
    Tail output = new Tail();
    Exit exit;
    try {
      exit = launch(command, requestFile, output);
    } catch (IOException e) {
      return List.of(RawReply.failure("the worker could not start: " + BadInput.explain(e)));
    }
    List<RawReply> replies = new ArrayList<>();
    replyFiles.stream().takeWhile(Files::exists).forEach(file -> replies.add(read(file, exit)));
    if (replies.size() < requests.size()) {
      replies.add(crash("the worker ended without a reply", exit, output));
      return replies;
    }
    if (exit.succeeded()) {
      return replies;
    }
    if (requests.size() > 1) {
      // Any of the requests may have caused the bad exit, so each is asked again alone.
      return requests.stream()
          .map(request -> runWorker(command, task, List.of(request)).get(0))
          .toList();
    }
    return replies.get(0).failed()
        ? replies
        : List.of(crash("the worker replied, but then ended badly", exit, output));
  }

  private Path writeRequests(String task, List<? extends Record> requests, List<Path> replyFiles) {
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < requests.size(); i++) {
      Record header =
          new Protocol.RequestHeader(Protocol.VERSION, replyFiles.get(i).toString(), task);
      lines.append(Protocol.message(header, requests.get(i))).append('\n');
    }
    return writeScratch("request.json", lines.toString());
  }

  private Exit launch(WorkerCommand command, Path requestFile, Tail output) throws IOException {
    return context
        .launcher()
        .measure(
            new Launch(
                command.wordsFor(requestFile),
                command.directory(),
                command.environment(),
                null,
                new Sink.Piped(output),
                new Sink.Piped(output),
                command.timeout(),
                false));
  }

  private static RawReply read(Path replyFile, Exit exit) {
    try {
      return RawReply.parse(new String(Files.readAllBytes(replyFile), UTF_8), exit);
    } catch (IOException e) {
      throw cannotUse(replyFile, e);
    }
  }

  private static RawReply crash(String what, Exit exit, Tail output) {
    boolean killedByAnother = exit.signal() == SIGKILL && !exit.timedOut();
    String hint = killedByAnother ? ", as when the system runs out of memory" : "";
    return RawReply.failure(output.after(what + ": " + exit.describe() + hint));
  }

  /**
   * A failure stays in the journal even after {@code --resume}. So before one is recorded, this
   * checks that Bakeoff's own files did not cause it, by being deleted or by filling the disk.
   */
  private void stopIfOwnFault(TaskRequest request, RawReply reply) {
    if (reply.stopsStudy()) {
      throw new BadInput(String.valueOf(reply.outcome().reason()));
    }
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
