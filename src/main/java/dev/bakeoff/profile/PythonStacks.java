package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Takes Bakeoff's own functions, and the machinery of importing, out of Python's stacks. */
final class PythonStacks {
  /** The name of the folder that holds the sampler's modules. */
  static final String SAMPLER = "bakeoff_sampler";

  /** The sampler's modules, and the one that leads imports into a revision's checkout. */
  private static final Pattern HOOK = Pattern.compile("/(" + SAMPLER + "|bakeoff_imports)/");

  private static final Pattern WORKER = Pattern.compile("/bakeoff-[^/]+/\\d+-workers/\\w+\\.py$");

  /** The workers' functions whose whole time is measured. */
  private static final Set<String> TIMED = Set.of("time", "_time", "time_awaiting");

  /** bakeoff_snippet.py numbers the lines of the function around a snippet from here. */
  private static final int WRAPPER_LINE = 1_000_000;

  private static final Frame SNIPPET = Frame.library("(snippet)", "");
  private static final Frame IMPORT = Frame.library("(import)", "");
  private static final Frame CALL = Frame.library("(the call itself)", "");

  private PythonStacks() {}

  /**
   * The part of a stack that belongs in the profile; empty if its time is not measured.
   *
   * @param isForked whether its outer frames may be only a copy of what the parent was doing
   */
  static List<Frame> measured(List<Frame> stack, boolean isForked) {
    List<Frame> kept = new ArrayList<>();
    String inWorker = null;
    boolean isTimed = false;
    boolean inEach = false;
    for (Frame frame : stack) {
      if (WORKER.matcher(frame.file()).find()) {
        inWorker = frame.name().substring(frame.name().lastIndexOf('.') + 1);
        isTimed |= TIMED.contains(inWorker);
        inEach |= frame.file().endsWith("bakeoff_snippet.py") && inWorker.equals("run");
        kept.clear();
      } else if (frame.line() > WRAPPER_LINE) {
        kept.add(SNIPPET);
      } else if (frame.file().startsWith("<frozen importlib")) {
        if (kept.isEmpty() || !kept.get(kept.size() - 1).equals(IMPORT)) {
          kept.add(IMPORT);
        }
      } else if (!HOOK.matcher(frame.file()).find()) {
        inEach |= frame.file().equals("--each") && frame.name().equals("<module>");
        kept.add(withoutWrapper(frame));
      }
    }
    if (inWorker != null && !isForked && (!isTimed || inEach)) {
      return List.of();
    }
    if (inWorker != null && kept.isEmpty()) {
      // A function in C has no frame, so the worker's step that called it must stand for it.
      return List.of(TIMED.contains(inWorker) ? CALL : Frame.library("(" + inWorker + ")", ""));
    }
    // Before a script has a frame, Python is reading and compiling it.
    return kept.isEmpty() ? List.of(Frame.START_UP) : List.copyOf(kept);
  }

  private static Frame withoutWrapper(Frame frame) {
    String name = frame.name().replaceFirst("^snippet\\.<locals>\\.", "");
    return new Frame(name, frame.file(), frame.line(), frame.role());
  }
}
