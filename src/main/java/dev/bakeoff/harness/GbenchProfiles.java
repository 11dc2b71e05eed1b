package dev.bakeoff.harness;

import dev.bakeoff.model.Frame;
import java.nio.file.Path;
import java.util.List;

/** Which part of a program of Google Benchmark is sampled. */
final class GbenchProfiles {
  private static final String STATE = "benchmark::State::";

  private GbenchProfiles() {}

  /**
   * Breakpoints turn sampling on and off with the harness's clock, which leaves out a benchmark's
   * setup. Only a shared library is sure to call the two functions that also pause that clock.
   */
  static String options(Path program) {
    return NativePrograms.hasAnyOf(program, List.of("libbenchmark.so"))
        ? ",begin=" + STATE + "ResumeTiming,end=" + STATE + "PauseTiming"
        : ",begin=" + STATE + "StartKeepRunning,end=" + STATE + "FinishKeepRunning";
  }

  /** A stack from the benchmark's own function on; nothing if it is the harness's work. */
  static List<Frame> timedPart(List<Frame> stack) {
    int start = 0;
    for (int i = 0; i < stack.size(); i++) {
      Frame frame = stack.get(i);
      if (frame.name().startsWith(STATE)) {
        return List.of();
      }
      if (frame.name().startsWith("benchmark::") || frame.file().contains("/libbenchmark")) {
        start = i + 1;
      }
    }
    return stack.equals(List.of(Frame.START_UP)) ? List.of() : stack.subList(start, stack.size());
  }
}
