package dev.bakeoff.kind.function.jvm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The worker for a Java snippet; {@code FunctionWorker} describes what it is asked. Its arguments
 * are the mark of its answers, and whether there is an {@code --each}.
 */
public final class SnippetServer {
  public static final String CLASS_PROPERTY = "bakeoff.snippet";

  /** Bakeoff finds the thread by this name, to keep it on one CPU. */
  public static final String THREAD_NAME = "snippet";

  /** Every class that such a worker needs, apart from those nested in them. */
  public static final List<Class<?>> CLASSES =
      List.of(
          SnippetServer.class,
          Loops.class,
          Sink.class,
          Values.class,
          Inputs.class,
          Sources.class,
          PendingWork.class);

  private static final int MOST_FRAMES = 50;
  private static final int MOST_CHARACTERS = 2000;

  private final String mark;
  private final boolean hasEach;
  private final OutputStream answers = new FileOutputStream("/dev/fd/4");
  private final Thread thread = new Thread(this::serve, THREAD_NAME);
  private volatile boolean ending;
  private long threadsAtStart;
  private final PendingWork pending = new PendingWork();
  private @Nullable Inputs inputs;
  private int callsKept;

  private SnippetServer(String mark, boolean hasEach) throws IOException {
    this.mark = mark;
    this.hasEach = hasEach;
  }

  public static void main(String[] arguments) throws IOException {
    SnippetServer server = new SnippetServer(arguments[0], Boolean.parseBoolean(arguments[1]));
    Runtime.getRuntime().addShutdownHook(new Thread(server::explainExit));
    server.thread.start();
  }

  private void serve() {
    answer("started " + ProcessHandle.current().pid() + " 1");
    try (BufferedReader requests = new BufferedReader(new FileReader("/dev/fd/3", UTF_8))) {
      Loops.init();
      threadsAtStart = Loops.threadsStarted();
      answer("ready");
      for (String line = requests.readLine();
          line != null && !line.equals("end");
          line = requests.readLine()) {
        answer(obey(line.split(" ", 3)));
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

  private String obey(String[] words) throws Throwable {
    long count = words.length > 1 ? Long.parseLong(words[1]) : 1;
    long start = System.nanoTime();
    return switch (words[0]) {
      case "time" -> timed(time(count), start);
      case "empty" ->
          timed(hasEach ? Loops.emptyOneByOne(count) : Loops.emptyTogether(count), start);
      case "call" -> {
        time(1);
        yield "called";
      }
      case "state" -> state();
      case "keep" -> keep();
      case "renew" -> {
        Loops.each();
        yield "renewed";
      }
      case "look" -> look(count, Path.of(words[2]));
      case "disturb" -> {
        requireNonNull(inputs).disturb((int) count);
        yield "disturbed";
      }
      case "watch" -> "watched " + pending.leftBy(() -> time(1));
      default -> "written {\"problem\":" + Values.quote(write(count, Path.of(words[2]))) + "}";
    };
  }

  private Loops.Cost time(long calls) throws Throwable {
    return hasEach ? Loops.oneByOne(calls) : Loops.together(calls);
  }

  private static String timed(Loops.Cost cost, long start) {
    long inAll = System.nanoTime() - start;
    return "timed " + cost.nanos() + " " + inAll + " " + cost.allocatedBytes();
  }

  private String state() {
    CompilationMXBean compiler = ManagementFactory.getCompilationMXBean();
    long millis =
        compiler != null && compiler.isCompilationTimeMonitoringSupported()
            ? compiler.getTotalCompilationTime()
            : 0;
    return "state " + millis + (Loops.threadsStarted() > threadsAtStart ? " 1" : " 0");
  }

  private String keep() throws Throwable {
    long nanos = Loops.together(1).nanos();
    callsKept++;
    return "kept {\"lazy\":"
        + Values.quote(Values.lazyKind(Sink.kept))
        + ",\"nanos\":"
        + nanos
        + "}";
  }

  /** The first two looks stand around the first call, so they also note which threads there are. */
  private String look(long mostParts, Path file) throws Exception {
    if (inputs == null) {
      inputs = new Inputs(Loops.SNIPPET, mostParts);
      pending.beforeFirstCall();
    } else if (callsKept == 1) {
      pending.afterFirstCall();
    }
    Files.write(file, inputs.look());
    return "looked";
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
    answer("failed {\"cause\":" + Values.quote(shortCause) + ",\"frames\":[" + frames + "]}");
  }

  private static boolean isExiting(StackTraceElement frame) {
    return frame
        .getClassName()
        .matches("java\\.lang\\.(Object|Thread|\\w*Shutdown\\w*|Runtime|System)");
  }

  private void answer(String words) {
    try {
      answers.write(("\n" + mark + " " + words + "\n").getBytes(UTF_8));
    } catch (IOException bakeoffHasGone) {
      Runtime.getRuntime().halt(1);
    }
  }
}
