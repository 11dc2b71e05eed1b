package dev.bakeoff.kind.function;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Json;
import dev.bakeoff.kind.function.jvm.Sink;
import dev.bakeoff.kind.function.jvm.SnippetServer;
import dev.bakeoff.kind.function.tasks.FunctionTasks;
import dev.bakeoff.kind.function.tasks.FunctionTasks.Code;
import dev.bakeoff.kind.function.tasks.FunctionTasks.Compiled;
import dev.bakeoff.kind.function.tasks.JdkWorker;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.HashSeed;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.SteadyHeap;
import dev.bakeoff.worker.TaskReply;
import dev.bakeoff.worker.WorkerClient;
import dev.bakeoff.worker.WorkerCommand;
import dev.bakeoff.worker.WorkerFailure;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compiles each contender's code once, in its own runtime, and says how to start its workers. */
final class Runtimes {
  private static final List<String> SCRIPTS =
      List.of(
          "bakeoff_worker.py",
          "bakeoff_snippet.py",
          "bakeoff_values.py",
          "bakeoff_inputs.py",
          "bakeoff_pending.py",
          "bakeoff_modules.py",
          "worker.js",
          "modules.js",
          "inputs.js",
          "insides.js",
          "pending.js",
          "snippet.js",
          "values.js");

  /** Code that is evaluated from {@code node -e} imports from the working folder. */
  private static final String NODE_START =
      "require(process.argv[1])((code) => (0, eval)(code), ...process.argv.slice(2))";

  /** A Java worker reads the positions of the JDK's streams and buffers, which are private. */
  private static final List<String> OPENED_PACKAGES =
      List.of("java.io", "java.nio", "java.util", "sun.nio.ch", "sun.nio.cs");

  private final RunContext context;
  private final WorkerClient client;
  private final Path classLog;
  private final Map<Key, Result> results = new HashMap<>();
  private final Map<Code, Path> requests = new HashMap<>();

  /** What a worker is started for. */
  enum Role {
    TIMED,
    /** Its results and inputs are looked at. */
    CHECKED,
    /** It is asked which files it loads. */
    SURVEYED
  }

  /** All that decides what compiling gives. A setup may rebuild the classes that it is against. */
  private record Key(WorkerCommand tool, Code code, Optional<String> setup) {}

  /**
   * What compiling gave.
   *
   * @param request what the worker was asked, which for Java says where the classes are
   */
  record Result(Code request, TaskReply<Compiled> reply) {
    /** Why the contender cannot run, on one line. */
    Optional<String> problemOf(FunctionSettings contender) {
      return reply.ok()
          ? Optional.ofNullable(reply.get().mistake()).map(contender::describe)
          : Optional.of("cannot compile it with " + contender.program() + ": " + explain(reply));
    }
  }

  Runtimes(RunContext context) {
    this.context = context;
    this.client = new WorkerClient(context);
    this.classLog = context.scratch("classes.log");
  }

  /** Java is only parsed, which needs none of the user's classes. */
  List<Result> checkSyntax(List<FunctionSettings> contenders) {
    return ask(contenders, false);
  }

  List<Result> compile(List<FunctionSettings> contenders) {
    return context.building(() -> ask(contenders, true));
  }

  /** This has been done before the study began, unless the code had to wait for a setup. */
  Result compiled(FunctionSettings contender) throws WorkerFailure {
    try {
      contender.requireFiles();
      contender.code();
    } catch (BadInput e) {
      throw new WorkerFailure(String.valueOf(e.getMessage()));
    }
    Result compiled = compile(List.of(contender)).get(0);
    Optional<String> problem = compiled.problemOf(contender);
    if (problem.isPresent()) {
      throw new WorkerFailure(problem.get());
    }
    return compiled;
  }

  /** Contenders with one runtime share a worker, since a compiler takes a second to start. */
  private List<Result> ask(List<FunctionSettings> contenders, boolean makeClasses) {
    Map<Key, Result> known = makeClasses ? results : new HashMap<>();
    Map<WorkerCommand, Map<Key, Code>> wanted = new LinkedHashMap<>();
    List<Key> keys = new ArrayList<>();
    for (FunctionSettings contender : contenders) {
      Key key =
          new Key(tool(contender), contender.code(), contender.options().find(TrialOptions.SETUP));
      keys.add(key);
      if (!known.containsKey(key)) {
        wanted
            .computeIfAbsent(key.tool, tool -> new LinkedHashMap<>())
            .put(
                key,
                makeClasses && contender.language() == Language.JAVA
                    ? key.code.into(context.scratch("classes"))
                    : key.code);
      }
    }
    wanted.forEach(
        (tool, requests) -> {
          Iterator<TaskReply<Compiled>> replies =
              client.askAll(tool, FunctionTasks.COMPILE, List.copyOf(requests.values())).iterator();
          requests.forEach((key, request) -> known.put(key, new Result(request, replies.next())));
        });
    return keys.stream().map(key -> requireNonNull(known.get(key))).toList();
  }

  /** Why a runtime could not do a task, on one line. */
  private static String explain(TaskReply<?> reply) {
    String reason = String.valueOf(reply.outcome().reason());
    if (reason.contains("bakeoff_worker.py") && reason.contains("SyntaxError")) {
      return "this Python is too old; it must be 3.8 or later";
    }
    return reason.contains(UnsupportedClassVersionError.class.getSimpleName())
        ? "its Java is too old; it needs 17 or later, and as new as the classes"
        : reason.replace("\n", "; ");
  }

  private WorkerCommand tool(FunctionSettings contender) {
    List<String> words =
        switch (contender.language()) {
          case PYTHON -> List.of(contender.program(), script("bakeoff_worker.py"));
          case NODE -> List.of(contender.program(), "-e", NODE_START, script("worker.js"));
          case JAVA ->
              List.of(
                  contender.program(),
                  "-XX:-UsePerfData",
                  "-XX:TieredStopAtLevel=1",
                  "-XX:+UseSerialGC",
                  "-cp",
                  Jvm.classPath(),
                  JdkWorker.class.getName());
        };
    return new WorkerCommand(words, contender.spec().directory(), null, contender.environment());
  }

  /** How to start a worker for compiled code. */
  WorkerCommand worker(FunctionSettings contender, Result compiled, int round, Role role) {
    List<String> words =
        switch (contender.language()) {
          case PYTHON ->
              List.of(python(contender, compiled), script("bakeoff_worker.py"), request(compiled));
          case NODE ->
              List.of(
                  contender.program(),
                  "--hash-seed=" + HashSeed.of(round),
                  "-e",
                  NODE_START,
                  script("worker.js"),
                  request(compiled));
          case JAVA -> java(contender, compiled, role);
        };
    Map<String, String> environment = contender.environment();
    if (contender.language() == Language.PYTHON) {
      WorkerCommand.addStackLimit(environment);
    }
    return new WorkerCommand(words, contender.spec().directory(), null, environment).inRound(round);
  }

  /** Where the last surveyed JVM has logged its classes. */
  Path classLog() {
    return classLog;
  }

  /** The python3 on the PATH is often a script, such as pyenv's, that takes longer than a trial. */
  private static String python(FunctionSettings contender, Result compiled) {
    String found = requireNonNullElse(compiled.reply.get().executable(), "");
    return found.isEmpty() || contender.options().has(FunctionOptions.PYTHON)
        ? contender.program()
        : found;
  }

  private List<String> java(FunctionSettings contender, Result compiled, Role role) {
    String classes = requireNonNull(compiled.request.classes());
    WorkerClient.requireScratch(Path.of(classes));
    List<String> words =
        new ArrayList<>(
            List.of(
                contender.program(),
                "-XX:-UsePerfData",
                "-XX:+DisplayVMOutputToStderr",
                "-XX:+UnlockExperimentalVMOptions",
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=blackhole," + Sink.class.getName() + "::consume",
                "-D" + Sink.KEEPS_PROPERTY + "=" + (role == Role.CHECKED),
                "-D"
                    + SnippetServer.CLASS_PROPERTY
                    + "="
                    + requireNonNull(compiled.reply.get().generated()).className()));
    if (role == Role.CHECKED) {
      OPENED_PACKAGES.forEach(name -> words.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    } else if (role == Role.SURVEYED) {
      words.add("-Xlog:class+load:file=\"" + classLog + "\":none:filecount=0");
    } else {
      words.addAll(SteadyHeap.flags());
    }
    words.addAll(contender.options().all(FunctionOptions.JVM_FLAG));
    words.addAll(
        List.of(
            "-cp",
            classes + File.pathSeparator + String.join(File.pathSeparator, contender.classPath()),
            SnippetServer.class.getName(),
            Boolean.toString(compiled.request.each() != null)));
    return words;
  }

  private String request(Result compiled) {
    return requests
        .computeIfAbsent(
            compiled.request, code -> client.writeScratch("code.json", Json.line(code)))
        .toString();
  }

  private String script(String name) {
    return client.script(Runtimes.class, SCRIPTS, name).toString();
  }
}
