package dev.bakeoff.kind.format;

import dev.bakeoff.kind.format.tasks.CodecRequest;
import dev.bakeoff.kind.format.tasks.FormatTasks;
import dev.bakeoff.worker.Task;
import dev.bakeoff.worker.TaskRequest;
import dev.bakeoff.worker.Worker;
import dev.bakeoff.worker.WorkerFailure;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a worker is asked about a codec before any trial: it checks the round trip, and saves the
 * bytes.
 *
 * @param messages how many are saved after their lengths; 0 if the document is the only one
 * @param wantsSlices whether Bakeoff must know if the operations are short enough for slices
 */
record CodecCheck(CodecRequest request, int messages, boolean wantsSlices) implements TaskRequest {
  private static final double LONGEST_ESTIMATE_SECONDS = 2;

  /**
   * What the check found.
   *
   * @param operationSeconds roughly the longer of encoding and decoding; 0 if it was not wanted
   * @param peakBytes the most memory that the worker has had
   */
  record Findings(
      double size, Optional<String> version, double operationSeconds, OptionalDouble peakBytes) {}

  @Override
  public List<Path> scratchInputs() {
    return request.scratchInputs();
  }

  static Findings run(Worker worker, CodecCheck check) throws WorkerFailure {
    FormatTasks.Opened opened = worker.ask(FormatTasks.OPEN, check.request);
    double size = worker.ask(FormatTasks.VERIFY, FormatTasks.Verified.class, null).size();
    boolean saved = worker.askIfKnown(FormatTasks.SAVE, Task.Done.class, null).isPresent();
    check.requirePossible(size, saved);
    return new Findings(
        size,
        Optional.ofNullable(opened.version()),
        check.wantsSlices ? roughOperationSeconds(worker) : 0,
        worker.peakBytes());
  }

  /** The size must agree with the bytes that the worker saved. Only they can show that it is 0. */
  private void requirePossible(double size, boolean saved) throws WorkerFailure {
    if (size < 0 || size != Math.rint(size)) {
      String why = size < 0 ? "which is negative" : "which is not a whole number of bytes";
      throw CodecMetrics.impossible(CodecMetrics.SIZE, size, why);
    }
    long lengths = (long) Integer.BYTES * messages;
    long fileBytes = new File(request.encoded()).length();
    if (saved ? fileBytes != (long) size + lengths : size == 0) {
      throw CodecMetrics.impossible(
          CodecMetrics.SIZE,
          size,
          "but it saved "
              + fileBytes
              + " B"
              + (lengths > 0 ? ", of which the messages' lengths take " + lengths : ""));
    }
  }

  /**
   * Under a JIT, cold code is many times slower than warm, so a time that is too long for slices is
   * taken again for a while.
   */
  private static double roughOperationSeconds(Worker worker) throws WorkerFailure {
    double best = Double.MAX_VALUE;
    double spent = 0;
    do {
      double encoding = worker.time(FormatTasks.ENCODING, 1, null).seconds();
      double decoding = worker.time(FormatTasks.DECODING, 1, null).seconds();
      best = Math.min(best, Math.max(encoding, decoding));
      spent += encoding + decoding;
    } while (worker.hasJit()
        && best > CodecSlices.LONGEST_SLICED_SECONDS
        && spent < LONGEST_ESTIMATE_SECONDS);
    return best;
  }
}
