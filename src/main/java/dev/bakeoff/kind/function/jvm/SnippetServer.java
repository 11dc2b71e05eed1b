package dev.bakeoff.kind.function.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.bakeoff.worker.Jit;
import dev.bakeoff.worker.Protocol;
import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The worker for a Java snippet; {@code FunctionWorker} describes what it is asked. Its argument
 * tells whether there is an {@code --each}. It runs without Bakeoff's libraries, so it writes its
 * JSON by hand, and takes only constants from {@link Protocol}.
 */
public final class SnippetServer {
  public static final String CLASS_PROPERTY = "bakeoff.snippet";

  /** Every class that such a worker needs, apart from those nested in them. */
  public static final List<Class<?>> CLASSES =
      List.of(
          SnippetServer.class,
          Loops.class,
          Sink.class,
          Values.class,
          Inputs.class,
          Sources.class,
          PendingWork.class,
          Jit.class);

  private static final int MOST_FRAMES = 50;
  private static final int MOST_CHARACTERS = 2000;

  private final boolean hasEach;
  private final OutputStream answers = new FileOutputStream("/dev/fd/4");
  private final Thread thread = new Thread(this::serve, Protocol.THREAD_NAME);
  private volatile boolean ending;
  private long threadsAtStart;
  private final PendingWork pending = new PendingWork();
  private @Nullable Inputs inputs;
  private int callsKept;

  private SnippetServer(boolean hasEach) throws IOException {
    this.hasEach = hasEach;
  }

  public static void main(String[] arguments) throws IOException {
    // The JDK opens a socket for itself with its first channel, which must not seem the snippet's.
    FileChannel.open(Path.of("/dev/null")).close();
    SnippetServer server = new SnippetServer(Boolean.parseBoolean(arguments[0]));
    Runtime.getRuntime().addShutdownHook(new Thread(server::explainExit));
    server.thread.start();
  }

  private void serve() {
    answer("start {\"pid\":" + ProcessHandle.current().pid() + "}");
    try (BufferedReader requests = new BufferedReader(new FileReader("/dev/fd/3", UTF_8))) {
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        String[] words = line.split(" ", 3);
        answer(words[0] + " " + obey(words));
      }
    } catch (Throwable thrown) {
      Throwable root = thrown;
      for (int depth = 0; root.getCause() != null && depth < MOST_FRAMES; depth++) {
        root = root.getCause();
      }
      fail(thrown + (root.equals(thrown) ? "" : "\ncaused by " + root), root.getStackTrace());
    }
    ending = true;
    System.exit(0);
  }

  /** Returns the JSON of the answer, which is empty if there is nothing to tell. */
  private String obey(String[] words) throws Throwable {
    return switch (words[0]) {
      case "time" -> time(words[1].equals("empty"), Long.parseLong(words[2]));
      case "state" -> state();
      case "idle" -> "{\"bytes\":" + idleHeapBytes() + "}";
      case "keep" -> keep();
      case "watch" -> "{\"pending\":" + Values.quote(pending.leftBy(() -> call(1))) + "}";
      case "write" ->
          "{\"problem\":" + Values.quote(write(Long.parseLong(words[1]), Path.of(words[2]))) + "}";
      default -> {
        obeySilently(words);
        yield "";
      }
    };
  }

  private void obeySilently(String[] words) throws Throwable {
    switch (words[0]) {
      case "init" -> {
        Loops.init();
        // The heap is sized to the inputs now, and not by a collection in the middle of the trial.
        System.gc();
        threadsAtStart = Loops.threadsStarted();
      }
      case "call" -> call(1);
      case "renew" -> Loops.each();
      case "look" -> look(Long.parseLong(words[1]), Path.of(words[2]));
      case "disturb" -> requireNonNull(inputs).disturb(Integer.parseInt(words[1]));
      default -> throw new IllegalArgumentException("no request is named " + words[0]);
    }
  }

  private Loops.Cost call(long calls) throws Throwable {
    return hasEach ? Loops.oneByOne(calls) : Loops.together(calls);
  }

  private Loops.Cost callNothing(long calls) {
    return hasEach ? Loops.emptyOneByOne(calls) : Loops.emptyTogether(calls);
  }

  private String time(boolean empty, long calls) throws Throwable {
    long start = System.nanoTime();
    Loops.Cost cost = empty ? callNothing(calls) : call(calls);
    long inAll = System.nanoTime() - start;
    return "{\"nanos\":"
        + cost.nanos()
        + ",\"nanos_in_all\":"
        + inAll
        + ",\"allocated_bytes\":"
        + cost.allocatedBytes()
        + "}";
  }

  private String state() {
    boolean helpers = Loops.threadsStarted() > threadsAtStart;
    return "{\"compiler_nanos\":" + Jit.compilerNanos() + ",\"helpers\":" + helpers + "}";
  }

  /** How much of the heap is in memory only because it was touched at the start. */
  private static long idleHeapBytes() {
    List<String> flags = ManagementFactory.getRuntimeMXBean().getInputArguments();
    if (flags.lastIndexOf("-XX:-AlwaysPreTouch") > flags.lastIndexOf("-XX:+AlwaysPreTouch")) {
      return 0;
    }
    long idle = Runtime.getRuntime().totalMemory();
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      idle -= pool.getType() == MemoryType.HEAP ? pool.getPeakUsage().getUsed() : 0;
    }
    return Math.max(0, idle);
  }

  private String keep() throws Throwable {
    long nanos = Loops.together(1).nanos();
    callsKept++;
    return "{\"lazy\":" + Values.quote(Values.lazyKind(Sink.kept)) + ",\"nanos\":" + nanos + "}";
  }

  /** The first two looks stand around the first call, so they also note which threads there are. */
  private void look(long mostParts, Path file) throws Exception {
    if (inputs == null) {
      inputs = new Inputs(Loops.SNIPPET, mostParts);
      pending.beforeFirstCall();
    } else if (callsKept == 1) {
      pending.afterFirstCall();
    }
    Files.write(file, inputs.look());
  }

  /** Returns why the kept result cannot be compared, if it cannot. */
  private static @Nullable String write(long mostValues, Path file) throws IOException {
    try {
      Files.writeString(file, new Values(mostValues).text(Sink.kept, 0));
      return null;
    } catch (ReflectiveOperationException | RuntimeException e) {
      return String.valueOf(e.getMessage());
    }
  }

  /** Says where the snippet is when it calls {@code System.exit}, or when its time is up. */
  private void explainExit() {
    if (!ending) {
      fail("it exited", thread.getStackTrace());
    }
  }

  private void fail(String cause, StackTraceElement[] stack) {
    String frames =
        Arrays.stream(stack)
            .takeWhile(frame -> !frame.getClassName().startsWith(Sink.class.getPackageName()))
            .dropWhile(SnippetServer::isExiting)
            .filter(frame -> !frame.getClassName().startsWith("java.lang.invoke."))
            .limit(MOST_FRAMES)
            .map(frame -> Values.quote("at " + frame))
            .collect(joining(","));
    String shortCause = cause.substring(0, Math.min(cause.length(), MOST_CHARACTERS));
    answer("failed {\"reason\":" + Values.quote(shortCause) + ",\"frames\":[" + frames + "]}");
  }

  private static boolean isExiting(StackTraceElement frame) {
    return frame
        .getClassName()
        .matches("java\\.lang\\.(Object|Thread|\\w*Shutdown\\w*|Runtime|System)");
  }

  private void answer(String words) {
    try {
      answers.write(("\n" + Protocol.MARK + words + "\n").getBytes(UTF_8));
    } catch (IOException bakeoffHasGone) {
      Runtime.getRuntime().halt(1);
    }
  }
}
