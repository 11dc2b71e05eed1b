package dev.bakeoff.profile;

import java.time.Instant;
import java.util.List;

/**
 * A stack as async-profiler recorded it.
 *
 * @param thread its name, or empty
 * @param time {@link Instant#EPOCH} if the stack stands for a process's whole life
 * @param stack from the outermost function on. The equal stacks of one file are the same list
 * @param weight seconds of CPU time, or the bytes of an allocation
 */
record Recorded(long pid, String thread, Instant time, List<Symbol> stack, double weight) {
  /**
   * A function in a recorded stack.
   *
   * @param owner a Java method's class, as in {@code java/lang/String}. For native code it is the
   *     program or library: its whole path if that is known, or else its name, or empty
   * @param name empty for native code without symbols
   */
  record Symbol(String owner, String name, boolean isJava) {
    /** Native code that async-profiler found no symbol for is named by its file's whole path. */
    static Symbol ofNative(String binary, String name) {
      return name.startsWith("/") ? new Symbol(name, "", false) : new Symbol(binary, name, false);
    }
  }
}
