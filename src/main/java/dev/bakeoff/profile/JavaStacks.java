package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Turns a Java thread's methods into a stack, without the loop of the worker or the harness that
 * calls them. A stack is empty if the timed figure does not cover it.
 */
final class JavaStacks {
  /** The time of a snippet's own statements, or of the loop that makes the calls. */
  static final Frame TIMED_CODE = Frame.library("(timed code)", "");

  private static final String BAKEOFF = "dev/bakeoff/";
  private static final String SNIPPET_WORKER = BAKEOFF + "kind/function/jvm/";
  private static final String JMH = "org/openjdk/jmh/";
  private static final String JMH_LOOP = "_jmhStub";

  private JavaStacks() {}

  static List<Frame> of(List<JavaMethod> methods) {
    if (find(methods, method -> method.type().startsWith(SNIPPET_WORKER)) >= 0) {
      return ofSnippet(methods);
    }
    if (find(methods, method -> method.type().equals(BAKEOFF + "worker/WorkerLoop")) >= 0) {
      return ofCodec(methods);
    }
    return frames(methods);
  }

  private static List<Frame> ofSnippet(List<JavaMethod> methods) {
    int call = find(methods, method -> method.isInSnippet() && method.name().equals("$call"));
    if (call >= 0) {
      return after(call, methods, SNIPPET_WORKER);
    }
    // With --each the clock stops between the calls, and without it the loop is timed too.
    boolean timed = find(methods, method -> method.name().equals("together")) >= 0;
    return timed ? List.of(TIMED_CODE) : List.of();
  }

  private static List<Frame> ofCodec(List<JavaMethod> methods) {
    int loop =
        find(
            methods,
            method -> method.type().endsWith("/CodecOperations") && !method.name().equals("named"));
    return loop < 0
        ? List.of()
        : after(loop, methods, BAKEOFF + "worker/").stream()
            .map(each -> each.file().startsWith(BAKEOFF) ? library(each) : each)
            .toList();
  }

  private static Frame library(Frame frame) {
    return Frame.library(frame.name(), frame.file());
  }

  static boolean isInJmhLoop(List<JavaMethod> methods) {
    return find(methods, method -> method.name().endsWith(JMH_LOOP)) >= 0;
  }

  /** In a fork of JMH. The threads that a benchmark starts have no frame of JMH's, and count. */
  static List<Frame> ofJmh(List<JavaMethod> methods) {
    int loop = find(methods, method -> method.name().endsWith(JMH_LOOP));
    if (loop < 0) {
      boolean harness = find(methods, method -> method.type().startsWith(JMH)) >= 0;
      return harness ? List.of() : frames(methods);
    }
    if (loop + 1 == methods.size() || methods.get(loop + 1).type().startsWith(JMH)) {
      return List.of(TIMED_CODE);
    }
    // The loop is named for its benchmark and mode. It also calls each invocation's fixtures.
    String benchmark = methods.get(loop).name().replaceFirst("_[a-z]+" + JMH_LOOP, "");
    return methods.get(loop + 1).name().equals(benchmark) ? after(loop, methods, JMH) : List.of();
  }

  /** What a loop calls, up to a call back into its own machinery, such as a blackhole. */
  private static List<Frame> after(int loop, List<JavaMethod> methods, String machinery) {
    List<Frame> frames =
        frames(
            methods.stream()
                .skip(loop + 1L)
                .takeWhile(method -> !method.type().startsWith(machinery))
                .toList());
    return frames.isEmpty() ? List.of(TIMED_CODE) : frames;
  }

  private static List<Frame> frames(List<JavaMethod> methods) {
    return methods.stream().filter(method -> !method.isGlue()).map(JavaMethod::frame).toList();
  }

  private static int find(List<JavaMethod> methods, Predicate<JavaMethod> test) {
    return IntStream.range(0, methods.size())
        .filter(i -> test.test(methods.get(i)))
        .findFirst()
        .orElse(-1);
  }
}
