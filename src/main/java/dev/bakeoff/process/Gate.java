package dev.bakeoff.process;

import com.sun.jna.Memory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A command held just before its {@code exec}, in a process whose accounts are clean.
 *
 * <p>A child of the JVM would inherit the JVM's peak memory. So a shell is spawned; its subshell
 * says that it is ready and blocks; the shell is killed, and Bakeoff adopts the subshell.
 */
final class Gate implements AutoCloseable {
  /** The subshell writes one byte and reads one. */
  static final int OWN_BYTES = 1;

  // Without "|| exit" the command would run when Bakeoff dies. The last ":" keeps the fork.
  private static final String SCRIPT =
      "(echo >&4; read bakeoff_gate <&3 || exit; exec \"$@\" 3<&- 4>&-); :";
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_]\\w*");

  private final Memory scratch = new Memory(128);
  private final int release;
  private final int group;
  private final int pid;

  Gate(Spawn spawn, List<String> command, Path directory, Map<String, String> environment)
      throws IOException {
    int[] gate = Libc.pipe();
    int[] ready = Libc.pipe();
    release = gate[1];
    try {
      spawn.copy(gate[0], 3);
      spawn.copy(ready[1], 4);
      try {
        group = spawn.start(throughShell(command, environment), directory, environment, true);
      } finally {
        Libc.close(gate[0]);
        Libc.close(ready[1]);
      }
      List<Integer> subshells =
          Libc.read(ready[0], scratch, 1) == 1 ? Proc.children(group) : List.of();
      Libc.kill(group, Libc.SIGKILL);
      Libc.reap(group);
      if (subshells.size() != 1) {
        throw new IOException("/bin/sh could not fork");
      }
      pid = subshells.get(0);
    } catch (IOException e) {
      close();
      throw e;
    } finally {
      Libc.close(ready[0]);
    }
  }

  private static List<String> throughShell(List<String> command, Map<String, String> environment) {
    List<String> words = new ArrayList<>(List.of("/bin/sh", "-c", SCRIPT, "sh"));
    // dash drops variables whose names are not identifiers.
    List<String> dropped =
        environment.keySet().stream()
            .filter(name -> !IDENTIFIER.matcher(name).matches())
            .map(name -> name + "=" + environment.get(name))
            .toList();
    if (!dropped.isEmpty()) {
      words.addAll(List.of("/usr/bin/env", "--"));
      words.addAll(dropped);
    }
    words.addAll(command);
    return words;
  }

  int pid() {
    return pid;
  }

  /** The CPU time that the subshell has used on its way here. */
  double cpuSecondsSoFar() {
    List<String> fields = Proc.words(Proc.read("/proc/" + pid + "/schedstat"));
    return fields.isEmpty() ? 0 : Long.parseLong(fields.get(0)) / 1e9;
  }

  /** Lets the command go, and returns the seconds until it ended. It is left a zombie. */
  double runToEnd() {
    scratch.setByte(0, (byte) '\n');
    long start = System.nanoTime();
    Libc.write(release, scratch, 1);
    Libc.awaitEnd(pid, scratch);
    return (System.nanoTime() - start) / 1e9;
  }

  void kill() {
    Libc.kill(-group, Libc.SIGKILL);
    Libc.kill(pid, Libc.SIGKILL);
  }

  @Override
  public void close() {
    Libc.close(release);
    scratch.close();
  }
}
