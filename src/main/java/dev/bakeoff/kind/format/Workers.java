package dev.bakeoff.kind.format;

import static java.util.Objects.requireNonNull;

import dev.bakeoff.kind.format.tasks.FormatWorker;
import dev.bakeoff.plan.Options;
import dev.bakeoff.plan.TrialOptions;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.worker.Protocol;
import dev.bakeoff.worker.WorkerClient;
import dev.bakeoff.worker.WorkerCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Chooses the worker for each codec, for the contenders that run in one folder. */
final class Workers {
  private static final List<String> SCRIPTS =
      List.of(
          "python_worker.py",
          "bakeoff_generated.py",
          "node_worker.js",
          "node_codecs.js",
          "node_trees.js");

  /** An import that is written in {@code node -e} starts from the working folder. */
  private static final String NODE_START = "require(process.argv[1])((name) => import(name))";

  private final WorkerClient client;
  private final Path directory;

  Workers(RunContext context, Path directory) {
    this.client = new WorkerClient(context);
    this.directory = directory;
  }

  WorkerClient client() {
    return client;
  }

  Path directory() {
    return directory;
  }

  /** Bakeoff's own JVM worker. A null timeout means no limit. */
  WorkerCommand jvm(List<String> flags, @Nullable Duration timeout) {
    return new WorkerCommand(Jvm.command(flags, FormatWorker.class.getName()), directory, timeout);
  }

  /** A JVM worker for an untimed task that loads the data. */
  WorkerCommand forPreparing() {
    return jvm(
        List.of("-XX:+UseSerialGC", "-XX:MaxRAMPercentage=70", "-XX:TieredStopAtLevel=1"), null);
  }

  /** Only a JVM worker uses the flags. */
  WorkerCommand forCodec(CodecSpec spec, List<String> jvmFlags) {
    Options options = spec.options();
    List<String> words =
        switch (spec.platform()) {
          case JVM -> Jvm.command(jvmFlags, FormatWorker.class.getName());
          case PYTHON -> List.of(options.get(FormatOptions.PYTHON), script("python_worker.py"));
          case NODE ->
              List.of(options.get(FormatOptions.NODE), "-e", NODE_START, script("node_worker.js"));
          case OWN_WORKER -> usersWorker(spec);
        };
    Map<String, String> environment = new HashMap<>(Jvm.ENVIRONMENT);
    environment.putAll(options.byName(TrialOptions.ENV));
    return new WorkerCommand(words, directory, options.orNull(FormatOptions.TIMEOUT), environment);
  }

  private static List<String> usersWorker(CodecSpec spec) {
    String command = requireNonNull(spec.options().byName(FormatOptions.WORKER).get(spec.codec()));
    List<String> words = new ArrayList<>(Shell.split(command));
    words.add(Protocol.VERSION_ARGUMENT);
    return words;
  }

  private String script(String name) {
    return client.script(Workers.class, SCRIPTS, name).toString();
  }
}
