package dev.bakeoff.format;

import dev.bakeoff.format.tasks.FormatWorker;
import dev.bakeoff.io.Resources;
import dev.bakeoff.process.Jvm;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Shell;
import dev.bakeoff.worker.WorkerClient;
import dev.bakeoff.worker.WorkerCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the worker for each codec, for the contenders that run in one folder. */
final class Workers {
  private final WorkerClient client;
  private final Path directory;
  private @Nullable Path pythonAdapter;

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

  /** The JVM worker, the user's own or the Python adapter. Only the first uses the flags. */
  WorkerCommand forCodec(CodecSpec spec, List<String> jvmFlags) {
    Duration timeout = spec.options().orNull(FormatOptions.TIMEOUT);
    if (spec.onTheJvm()) {
      return jvm(jvmFlags, timeout);
    }
    String own = spec.options().byName(FormatOptions.WORKER).get(spec.codec());
    List<String> words =
        own != null
            ? Shell.split(own)
            : List.of(spec.options().get(FormatOptions.PYTHON), pythonAdapter().toString());
    return new WorkerCommand(words, directory, timeout);
  }

  private Path pythonAdapter() {
    if (pythonAdapter == null) {
      String name = "python_worker.py";
      pythonAdapter = client.writeScratch(name, Resources.text(Workers.class, name));
    }
    return pythonAdapter;
  }
}
