package dev.bakeoff.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.StringTokenizer;

/** Reads Linux's {@code /proc}. A process that is gone, or another system, reads as empty. */
public final class Proc {
  public static final double TICKS_PER_SECOND = 100;
  private static final int FLAGS_FIELD = 6;
  private static final int CHILD_FAULTS_FIELD = 8;
  private static final int USER_TICKS_FIELD = 11;
  private static final int EXIT_CODE_FIELD = 49;
  private static final int EXITING_FLAG = 4;
  private static final int SIGSTOP = 19;
  private static final boolean LISTS_CHILDREN = new File("/proc/thread-self/children").exists();

  private Proc() {}

  public static String read(String path) {
    try (InputStream in = new FileInputStream(path)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException gone) {
      return "";
    }
  }

  public static List<String> list(String folder) {
    return Arrays.asList(requireNonNullElse(new File(folder).list(), new String[0]));
  }

  public static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    for (StringTokenizer tokens = new StringTokenizer(text); tokens.hasMoreTokens(); ) {
      words.add(tokens.nextToken());
    }
    return words;
  }

  /** What follows the colon on the line that starts with {@code key}; empty if none does. */
  public static String value(String text, String key) {
    for (String line : text.lines().toList()) {
      int colon = line.indexOf(':');
      if (colon > 0 && line.substring(0, colon).strip().equals(key)) {
        return line.substring(colon + 1).strip();
      }
    }
    return "";
  }

  /** The number on a {@code key: 12} or {@code key: 12 kB} line, in bytes; 0 if there is none. */
  public static long number(String text, String key) {
    List<String> words = words(value(text, key));
    return words.isEmpty() ? 0 : Long.parseLong(words.get(0)) * (words.size() > 1 ? 1024 : 1);
  }

  /** The descendants are listed first, since they are no longer its own once it has gone. */
  public static void killTree(Process process) {
    if (process.isAlive()) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.toHandle().destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  public static int self() {
    return (int) ProcessHandle.current().pid();
  }

  public static List<Integer> children(int pid) {
    if (!LISTS_CHILDREN) {
      return ProcessHandle.of(pid).stream()
          .flatMap(ProcessHandle::children)
          .map(child -> (int) child.pid())
          .toList();
    }
    List<Integer> children = new ArrayList<>();
    for (String thread : list("/proc/" + pid + "/task")) {
      words(read("/proc/" + pid + "/task/" + thread + "/children"))
          .forEach(child -> children.add(Integer.valueOf(child)));
    }
    return children;
  }

  /** The roots and all their descendants, parents first. */
  public static List<Integer> trees(Collection<Integer> roots) {
    List<Integer> all = new ArrayList<>(roots);
    for (int i = 0; i < all.size(); i++) {
      all.addAll(children(all.get(i)));
    }
    return all;
  }

  /** The fields of {@code /proc/PID/stat}, starting with the third, which is the state. */
  private static List<String> stat(int pid) {
    String stat = read("/proc/" + pid + "/stat");
    return words(stat.substring(stat.lastIndexOf(')') + 1));
  }

  /** The state's letter, such as R, S, T or Z; a question mark if it is not known. */
  public static char state(int pid) {
    List<String> stat = stat(pid);
    return stat.isEmpty() ? '?' : stat.get(0).charAt(0);
  }

  /** The folders of those threads of the process that are on a CPU, or queueing for one. */
  public static List<String> runnableThreads(int pid) {
    List<String> runnable = new ArrayList<>();
    for (String thread : list("/proc/" + pid + "/task")) {
      String folder = "/proc/" + pid + "/task/" + thread;
      String stat = read(folder + "/stat");
      if (stat.startsWith(") R", stat.lastIndexOf(')'))) {
        runnable.add(folder);
      }
    }
    return runnable;
  }

  /** Whether the process has one thread and no child, and no thread that has ended did much. */
  public static boolean hasWorkedAlone(int pid) {
    String ofThread = read("/proc/" + pid + "/task/" + pid + "/stat");
    List<String> thread = words(ofThread.substring(ofThread.lastIndexOf(')') + 1));
    List<String> process = stat(pid);
    return !thread.isEmpty()
        && !process.isEmpty()
        && list("/proc/" + pid + "/task").size() == 1
        && trees(List.of(pid)).size() == 1
        && Long.parseLong(process.get(USER_TICKS_FIELD))
                - Long.parseLong(thread.get(USER_TICKS_FIELD))
            <= 1;
  }

  /** Whether the process is gone, or has begun to exit. */
  public static boolean isEnding(int pid) {
    List<String> stat = stat(pid);
    return stat.isEmpty() || (Long.parseLong(stat.get(FLAGS_FIELD)) & EXITING_FLAG) != 0;
  }

  /** The signal that stopped a process, or SIGSTOP where the kernel does not say. */
  public static int stopSignal(int pid) {
    List<String> stat = stat(pid);
    int signal = stat.size() > EXIT_CODE_FIELD ? Integer.parseInt(stat.get(EXIT_CODE_FIELD)) : 0;
    return signal == 0 ? SIGSTOP : signal;
  }

  /** The page faults of the children that a process has reaped. It grows with every such child. */
  public static long childFaults(int pid) {
    List<String> stat = stat(pid);
    return stat.isEmpty() ? 0 : Long.parseLong(stat.get(CHILD_FAULTS_FIELD));
  }

  /** The name of the process's program, without its arguments. */
  public static String name(int pid) {
    return read("/proc/" + pid + "/comm").strip();
  }

  public static int openSockets(int pid) {
    String folder = "/proc/" + pid + "/fd/";
    int sockets = 0;
    for (String descriptor : list(folder)) {
      try {
        Path target = Files.readSymbolicLink(Path.of(folder + descriptor));
        sockets += target.toString().startsWith("socket:") ? 1 : 0;
      } catch (IOException closed) {
        // It is no longer open.
      }
    }
    return sockets;
  }

  /** The CPU time that the kernel has used for a process. */
  public static double systemSeconds(int pid) {
    return (double) stat(pid).stream().skip(12).limit(1).mapToLong(Long::parseLong).sum()
        / TICKS_PER_SECOND;
  }

  /** User and system time of the children that a process has reaped. */
  public static double reapedCpuSeconds(int pid) {
    return (double) stat(pid).stream().skip(13).limit(2).mapToLong(Long::parseLong).sum()
        / TICKS_PER_SECOND;
  }

  /** User and system time of the processes, and of the children that they have reaped. */
  public static double cpuSeconds(Collection<Integer> pids) {
    long ticks = 0;
    for (int pid : pids) {
      ticks += stat(pid).stream().skip(11).limit(4).mapToLong(Long::parseLong).sum();
    }
    return ticks / TICKS_PER_SECOND;
  }

  /** Memory summed over processes, in bytes. PSS splits each shared page among its users. */
  public record Footprint(long pss, long rss) {}

  public static Footprint footprint(Collection<Integer> pids) {
    long pss = 0;
    long rss = 0;
    for (int pid : pids) {
      String rollup = read("/proc/" + pid + "/smaps_rollup");
      pss += number(rollup, "Pss");
      rss += number(rollup, "Rss");
    }
    return new Footprint(pss, rss);
  }
}
