package dev.bakeoff.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.model.BadInput;
import dev.bakeoff.model.Json;
import dev.bakeoff.model.Node;
import dev.bakeoff.model.Outcome;
import dev.bakeoff.model.Resources;
import dev.bakeoff.model.Status;
import dev.bakeoff.model.Words;
import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.Rig;
import dev.bakeoff.process.Shell;
import dev.bakeoff.process.Sink;
import dev.bakeoff.process.Tail;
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
  private final Rig rig;
  private final Path directory;
  private @Nullable Path pythonAdapter;

  /** A worker's reply, or the failure that stands for it. */
  record Reply(Outcome outcome, Node json) {}

  Workers(Rig rig, Path directory) {
    this.rig = rig;
    this.directory = directory;
  }

  Path directory() {
    return directory;
  }

  static List<String> jvm(List<String> flags) {
    return Jvm.command(flags, "dev.bakeoff.format.worker.Worker");
  }

  List<String> command(Variant variant, List<String> jvmFlags) {
    String own = variant.options().workers.get(variant.codec());
    if (own != null) {
      return Shell.split(own);
    }
    return variant.onTheJvm()
        ? jvm(jvmFlags)
        : List.of(variant.options().python, pythonAdapter().toString());
  }

  private Path pythonAdapter() {
    if (pythonAdapter == null) {
      pythonAdapter = rig.scratch("python_worker.py");
      try {
        Files.writeString(pythonAdapter, Resources.text(Workers.class, "python_worker.py"));
      } catch (IOException e) {
        throw BadInput.cannot("write " + pythonAdapter, e);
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
    try {
      while (replies.size() < requests.size()) {
        replies.addAll(runOne(command, requests.subList(replies.size(), requests.size()), timeout));
      }
    } catch (IOException e) {
      while (replies.size() < requests.size()) {
        replies.add(failure("the worker could not start: " + BadInput.explain(e)));
      }
    }
    return replies;
  }

  private List<Reply> runOne(
      List<String> command,
      List<Map<String, @Nullable Object>> requests,
      @Nullable Duration timeout)
      throws IOException {
    List<Path> replyFiles = new ArrayList<>();
    StringBuilder lines = new StringBuilder();
    for (Map<String, @Nullable Object> request : requests) {
      replyFiles.add(rig.scratch("reply.json"));
      Map<String, @Nullable Object> whole =
          Json.object("protocol", 1, "reply", replyFiles.get(replyFiles.size() - 1));
      whole.putAll(request);
      lines.append(Json.line(whole)).append('\n');
    }
    List<String> words = new ArrayList<>(command);
    words.add(Files.writeString(rig.scratch("request.json"), lines).toString());
    Tail output = new Tail();
    Exit exit =
        rig.launcher()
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
    List<Reply> replies = new ArrayList<>();
    for (Path file : replyFiles) {
      if (!Files.exists(file)) {
        replies.add(
            failure(
                output.after(
                    "the worker ended without a reply: "
                        + exit.describe()
                        + (exit.signal() == 9 && !exit.timedOut()
                            ? ", as when the system runs out of memory"
                            : ""))));
        break;
      }
      replies.add(parse(new String(Files.readAllBytes(file), UTF_8), exit));
    }
    return replies;
  }

  private static Reply parse(String text, Exit exit) {
    try {
      Node json = Json.parse(text);
      Status status = Words.parse(Status.class, json.get("status").text());
      return new Reply(
          status == Status.OK
              ? Outcome.measured(exit.usage())
              : Outcome.measured(Map.of()).rejected(status, json.get("reason").text()),
          json);
    } catch (BadInput e) {
      return failure("the worker's reply is malformed: " + e.getMessage());
    }
  }

  private static Reply failure(String reason) {
    return new Reply(Outcome.failed(reason), new Node("reply", null));
  }
}
