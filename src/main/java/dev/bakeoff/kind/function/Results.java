package dev.bakeoff.kind.function;

import dev.bakeoff.worker.WorkerFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The results of a worker's kept calls. The first is left in a file, for --same-output. */
final class Results implements AutoCloseable {
  private final FunctionWorker worker;
  private final int mostValues;
  private final Path first;
  private final Path second;
  private final Path later;
  private int count;
  private Optional<String> problem = Optional.empty();
  private boolean firstDiffers;
  private boolean keepChanging;

  Results(FunctionWorker worker, int mostValues, Path first) {
    this.worker = worker;
    this.mostValues = mostValues;
    this.first = first;
    second = Path.of(first + ".second");
    later = Path.of(first + ".later");
  }

  /** Takes the result of the call that was kept last. */
  void add() throws WorkerFailure, IOException {
    count++;
    if (count == 1) {
      problem = worker.write(mostValues, first);
    } else if (problem.isEmpty() && !keepChanging) {
      if (worker.write(mostValues, count == 2 ? second : later).isPresent()) {
        keepChanging = true;
      } else if (count == 2) {
        firstDiffers = Files.mismatch(first, second) >= 0;
      } else {
        keepChanging = Files.mismatch(second, later) >= 0;
      }
    }
  }

  /** Why the first result cannot be compared, if it cannot. */
  Optional<String> problem() {
    return problem;
  }

  /** Whether the second result is another than the first. */
  boolean firstDiffers() {
    return firstDiffers;
  }

  /** Whether any later result is another than the second. */
  boolean keepChanging() {
    return keepChanging;
  }

  @Override
  public void close() {
    first.toFile().delete();
    second.toFile().delete();
    later.toFile().delete();
  }
}
