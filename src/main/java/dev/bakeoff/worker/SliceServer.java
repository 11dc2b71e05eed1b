package dev.bakeoff.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.List;

/**
 * A JVM worker's end of a trial in slices; {@link SlicedWorker} is Bakeoff's. The lines are plain
 * words, because a JSON library used between slices would change how the JIT compiles a contender
 * that uses the same library.
 */
public final class SliceServer {
  /** What starts a worker's answer, and tells it from anything that a library prints. */
  static final String MARK = "@bakeoff ";

  static final String READY = "ready";
  static final String TIME = "time";
  static final String TIMED = "timed";
  static final String END = "end";

  private SliceServer() {}

  /**
   * Offers these operations, which must be warm, and times a slice for each request. It returns
   * when Bakeoff wants no more, and ends the JVM if Bakeoff has gone.
   */
  public static void serve(TimingLoop loop, List<String> operations) throws Exception {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    // A library may have replaced System.out.
    OutputStream answers = new FileOutputStream(FileDescriptor.out);
    answer(answers, READY + " " + String.join(" ", operations));
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      if (line.equals(END)) {
        return;
      }
      String[] words = line.split(" ", -1);
      TimingLoop.Timing slice = loop.time(words[1], Long.parseLong(words[2]) / 1e9);
      long nanos = Math.round(slice.seconds() * 1e9);
      answer(
          answers, TIMED + " " + slice.repetitions() + " " + nanos + " " + slice.allocatedBytes());
    }
    Runtime.getRuntime().halt(1);
  }

  /** It is one write, and starts a new line, so that other output cannot get into it. */
  private static void answer(OutputStream answers, String words) throws IOException {
    answers.write(("\n" + MARK + words + "\n").getBytes(UTF_8));
  }
}
