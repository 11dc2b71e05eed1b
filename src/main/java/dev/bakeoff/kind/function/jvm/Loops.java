package dev.bakeoff.kind.function.jvm;

import com.sun.management.ThreadMXBean;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;

/** The loops that time a snippet. Its methods are constants here, so the JIT can inline them. */
final class Loops {
  static final Class<?> SNIPPET = load(System.getProperty(SnippetServer.CLASS_PROPERTY));

  private static final MethodHandle INIT = find("$init");
  private static final MethodHandle EACH = find("$each");
  private static final MethodHandle CALL = find("$call");
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /**
   * It is always true. Reading it before each call keeps the JIT from assuming that the snippet's
   * inputs are unchanged, and so from doing its work once for the whole loop.
   */
  private static volatile boolean goOn = true;

  private Loops() {}

  /** What some calls took, without their {@code --each}. */
  record Cost(long nanos, long allocatedBytes) {}

  private static Class<?> load(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static MethodHandle find(String name) {
    try {
      return MethodHandles.publicLookup()
          .findStatic(SNIPPET, name, MethodType.methodType(void.class));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  static void init() throws Throwable {
    INIT.invokeExact();
  }

  static void each() throws Throwable {
    EACH.invokeExact();
  }

  static long threadsStarted() {
    return THREADS.getTotalStartedThreadCount();
  }

  static Cost together(long calls) throws Throwable {
    long bytes = THREADS.getCurrentThreadAllocatedBytes();
    long start = System.nanoTime();
    for (long i = 0; i < calls && goOn; i++) {
      CALL.invokeExact();
    }
    long nanos = System.nanoTime() - start;
    long allocated = THREADS.getCurrentThreadAllocatedBytes() - bytes;
    return new Cost(nanos, allocated);
  }

  static Cost oneByOne(long calls) throws Throwable {
    long nanos = 0;
    long allocated = 0;
    for (long i = 0; i < calls; i++) {
      EACH.invokeExact();
      long bytes = THREADS.getCurrentThreadAllocatedBytes();
      long start = System.nanoTime();
      if (goOn) {
        CALL.invokeExact();
      }
      nanos += System.nanoTime() - start;
      allocated += THREADS.getCurrentThreadAllocatedBytes() - bytes;
    }
    return new Cost(nanos, allocated);
  }

  static Cost emptyTogether(long calls) {
    long start = System.nanoTime();
    for (long i = 0; i < calls && goOn; i++) {
      Sink.consume(0);
    }
    return new Cost(System.nanoTime() - start, 0);
  }

  static Cost emptyOneByOne(long calls) {
    long nanos = 0;
    for (long i = 0; i < calls; i++) {
      long start = System.nanoTime();
      nanos += System.nanoTime() - start;
    }
    return new Cost(nanos, 0);
  }
}
