package dev.bakeoff.model;

import java.util.List;

/**
 * A function in a sampled stack.
 *
 * @param name as a programmer would search for it, with no address or counter that differs between
 *     runs
 * @param file its source file or, failing that, its library; empty if neither is known. A sampler
 *     gives the whole path, and a journal has the path within the project or the library
 * @param line where the function begins, or 0 if that is not known
 */
public record Frame(String name, String file, int line, Role role) {
  /** Time off the CPU, without any queueing for it. It ends a stack, or is all of one. */
  public static final Frame WAITING = library("(waiting)", "");

  /** The garbage collector. It ends the stacks whose allocations gave it its work. */
  public static final Frame COLLECTOR = library("(garbage collector)", "");

  /** CPU time that a process used before its sampler began. */
  public static final Frame START_UP = library("(start-up)", "");

  /** Whose function it is. */
  public enum Role {
    /** It belongs to the runtime, the system or a dependency. */
    LIBRARY,
    OWN,
    /** It is the project's own, and the diff from the baseline's revision touches it. */
    CHANGED
  }

  public static Frame library(String name, String file) {
    return new Frame(name, file, 0, Role.LIBRARY);
  }

  /**
   * The place in a stack of the function that answers for its time: the innermost of the project's
   * own, or else the last. Waiting is no function's time.
   */
  public static int answerableIn(List<Frame> stack) {
    int last = stack.size() - 1;
    int own = ownBefore(stack, stack.size());
    return own < 0 || stack.get(last).equals(WAITING) ? last : own;
  }

  /** The place of the innermost of the project's own functions before this place, or -1. */
  public static int ownBefore(List<Frame> stack, int place) {
    int own = place - 1;
    while (own >= 0 && !stack.get(own).isOwn()) {
      own--;
    }
    return own;
  }

  public boolean isOwn() {
    return role != Role.LIBRARY;
  }
}
