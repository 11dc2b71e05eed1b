package dev.bakeoff.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.io.Resources;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Status;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.Sink;
import dev.bakeoff.process.Tail;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Starts workers, hands them requests, and collects their replies. */
final class Workers {
  private static final int PROBE_BYTES = 1 << 16;

  private final RunContext context;
  private final Path directory;
  private @Nullable Path pythonAdapter;

  /** A worker's reply, or the failure that stands for it. */
  record Reply(Outcome outcome, Node json) {
    boolean stopsStudy() {
      return Boolean.TRUE.equals(json.get("stop_study").value());
    }
  }

  Workers(RunContext context, Path directory) {
    this.context = context;
    this.directory = directory;
  }

  Path directory() {
    return directory;
  }

  static List<String> jvm(List<String> flags) {
    return Jvm.command(flags, "dev.bakeoff.format.tasks.FormatWorker");
  }

  List<String> command(CodecSpec spec, List<String> jvmFlags) {
    String own = spec.options().byName(FormatOptions.WORKER).get(spec.codec());
    if (own != null) {
      return Shell.split(own);
    }
    return spec.onTheJvm()
        ? jvm(jvmFlags)
        : List.of(spec.options().get(FormatOptions.PYTHON), pythonAdapter().toString());
  }

  private Path pythonAdapter() {
    if (pythonAdapter == null) {
      pythonAdapter = context.scratch("python_worker.py");
      try {
        Files.writeString(pythonAdapter, Resources.text(Workers.class, "python_worker.py"));
      } catch (IOException e) {
        throw cannotUse(pythonAdapter, e);
      }
    }
    return pythonAdapter;
  }

  Reply ask(
      List<String> command, Map<String, @Nullable Object> request, @Nullable Duration timeout) {
    return ask(command, List.of(request), timeout).get(0);
  }

  /** One worker does them all. If it dies, that request fails and a new worker does the rest. */
  List<Reply> ask(
      List<String> command,
      List<Map<String, @Nullable Object>> requests,
      @Nullable Duration timeout) {
    List<Reply> replies = new ArrayList<>();
    while (replies.size() < requests.size()) {
      replies.addAll(runOne(command, requests.subList(replies.size(), requests.size()), timeout));
    }
    for (int i = 0; i < replies.size(); i++) {
      if (replies.get(i).outcome().status() == Status.FAILED) {
        stopIfOwnFault(requests.get(i), replies.get(i));
      }
    }
    return replies;
  }

  /** A failure is recorded for good, so it must not be one that Bakeoff's own files caused. */
  private void stopIfOwnFault(Map<String, @Nullable Object> request, Reply reply) {
    if (reply.stopsStudy()) {
      throw new BadInput(String.valueOf(reply.outcome().reason()));
    }
    if (!"inspect".equals(request.get("task"))
        && request.get("data") instanceof Path data
        && !Files.exists(data)) {
      throw deleted(data);
    }
    Path probe = context.scratch("probe");
    try {
      Files.delete(Files.write(probe, new byte[PROBE_BYTES]));
    } catch (IOException e) {
      throw cannotUse(probe, e);
    }
  }

  static BadInput deleted(Path file) {
    return new BadInput(
        "the scratch file " + file + " was deleted while in use; set TMPDIR to a safer place");
  }

  private static BadInput cannotUse(Path file, IOException cause) {
    return new BadInput(
        "cannot use the scratch folder "
            + file.getParent()
            + ": "
            + BadInput.explain(cause)
            + "; make room there, or set TMPDIR");
  }

  private List<Reply> runOne(
      List<String> command,
      List<Map<String, @Nullable Object>> requests,
      @Nullable Duration timeout) {
    List<Path> replyFiles = requests.stream().map(unused -> context.scratch("reply.json")).toList();
    List<String> words = new ArrayList<>(command);
    words.add(write(requests, replyFiles).toString());
    Tail output = new Tail();
    Exit exit;
    try {
      exit =
          context
              .launcher()
              .measure(
                  new Launch(
                      words,
                      directory,
                      Jvm.ENVIRONMENT,
                      null,
                      new Sink.Piped(output),
                      new Sink.Piped(output),
                      timeout,
                      false));
    } catch (IOException e) {
      return List.of(failure("the worker could not start: " + BadInput.explain(e)));
    }
    List<Reply> replies = new ArrayList<>();
    replyFiles.stream().takeWhile(Files::exists).forEach(file -> replies.add(read(file, exit)));
    if (replies.size() < requests.size()) {
      replies.add(failure(output.after("the worker ended without a reply: " + describe(exit))));
      return replies;
    }
    if (exit.succeeded()) {
      return replies;
    }
    if (requests.size() > 1) {
      // Any of them may have caused the bad exit, so each is asked again alone.
      return requests.stream().map(request -> ask(command, request, timeout)).toList();
    }
    return replies.get(0).outcome().status() == Status.FAILED
        ? replies
        : List.of(
            failure(output.after("the worker replied, but then ended badly: " + describe(exit))));
  }

  private Path write(List<Map<String, @Nullable Object>> requests, List<Path> replyFiles) {
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < requests.size(); i++) {
      Map<String, @Nullable Object> whole = Json.object("protocol", 1, "reply", replyFiles.get(i));
      whole.putAll(requests.get(i));
      lines.append(Json.line(whole)).append('\n');
    }
    Path file = context.scratch("request.json");
    try {
      return Files.writeString(file, lines);
    } catch (IOException e) {
      throw cannotUse(file, e);
    }
  }

  private static String describe(Exit exit) {
    return exit.describe()
        + (exit.signal() == 9 && !exit.timedOut() ? ", as when the system runs out of memory" : "");
  }

  private static Reply read(Path file, Exit exit) {
    try {
      Node json = Json.parse(new String(Files.readAllBytes(file), UTF_8));
      Status status = Words.parse(Status.class, json.get("status").text());
      return new Reply(
          status == Status.OK
              ? Outcome.measured(exit.usage())
              : Outcome.measured(Map.of()).rejected(status, json.get("reason").text()),
          json);
    } catch (BadInput e) {
      return failure("the worker's reply is malformed: " + e.getMessage());
    } catch (IOException e) {
      throw cannotUse(file, e);
    }
  }

  private static Reply failure(String reason) {
    return new Reply(Outcome.failed(reason), new Node("reply", null));
  }
}
