package dev.bakeoff.process.linux;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Memory;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A shell that kills the running trial if Bakeoff dies, even by {@code kill -9}. Bakeoff writes the
 * current targets to the shell's standard input, and the shell kills them when that pipe closes. It
 * is a shell because one starts in a millisecond, while a second JVM would double the time of a
 * short run.
 */
public interface Sentinel extends AutoCloseable {
  /**
   * Each process is stopped before its children are listed, so that it cannot start more. The trees
   * are also listed once before any signal: if a process is stopped just as Bakeoff's death orphans
   * its group, the kernel ends it with SIGHUP, and its children could no longer be found.
   */
  String SCRIPT =
      """
      trap '' HUP INT QUIT TERM TSTP
      PATH=$PATH:/usr/bin:/bin
      children() { cat /proc/"$1"/task/*/children || pgrep -P "$1"; }
      descendants() {
        for child in $(children "$1"); do echo "$child"; descendants "$child"; done
      }
      end_tree() {
        kill -s STOP "$1" || return
        for child in $(children "$1"); do end_tree "$child"; done
        kill -s KILL "$1"
      }
      targets=
      while read -r line; do targets=$line; done
      for target in $targets; do
        case $target in
          *=* | -*) ;;
          *) targets="$targets $(descendants "$target")" ;;
        esac
      done
      for target in $targets; do
        case $target in
          *=*)
            for file in $(grep -lF "$target" /proc/[0-9]*/environ); do
              file=${file#/proc/}
              end_tree "${file%/environ}"
            done ;;
          -*) kill -s KILL -- "$target" ;;
          *) end_tree "$target" ;;
        esac
      done
      """;

  List<String> COMMAND = List.of("/bin/sh", "-c", SCRIPT, "sentinel");

  /**
   * Replaces what is to be killed.
   *
   * @param targets words, each a process id (with its descendants), a negated process group, or a
   *     NAME=VALUE that marks the environment of processes
   */
  void guard(String targets);

  /** Waits until the shell has killed the last targets, if there are any, and has gone. */
  @Override
  void close();

  /**
   * Starts a sentinel in its own process group, so that it survives a signal to Bakeoff's group.
   */
  static Sentinel spawned() throws IOException {
    int[] pipe = Libc.pipe();
    int pid;
    try (Spawn spawn = new Spawn()) {
      spawn.copy(pipe[0], 0);
      spawn.open(1, Path.of("/dev/null"), Libc.O_WRITE_AFRESH);
      spawn.copy(1, 2);
      String path = System.getenv().getOrDefault("PATH", "/bin");
      pid = spawn.start(COMMAND, Path.of("/"), Map.of("PATH", path), true);
    } finally {
      Libc.close(pipe[0]);
    }
    return new Sentinel() {
      @Override
      public void guard(String targets) {
        byte[] line = (targets + "\n").getBytes(UTF_8);
        try (Memory memory = new Memory(line.length)) {
          memory.write(0, line, 0, line.length);
          Libc.write(pipe[1], memory, line.length);
        }
      }

      @Override
      public void close() {
        Libc.close(pipe[1]);
        Libc.reap(pid);
      }
    };
  }

  /** Starts a sentinel without native calls, for the portable launcher. */
  static Sentinel portable() throws IOException {
    Process shell =
        new ProcessBuilder(COMMAND)
            .directory(new File("/"))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    return new Sentinel() {
      @Override
      public void guard(String targets) {
        try {
          shell.getOutputStream().write((targets + "\n").getBytes(UTF_8));
          shell.getOutputStream().flush();
        } catch (IOException e) {
          // Someone has killed the shell, which does not affect the measurements.
        }
      }

      @Override
      public void close() {
        try {
          shell.getOutputStream().close();
        } catch (IOException e) {
          // The shell has already exited, so there is nothing to close.
        }
        shell.onExit().join();
      }
    };
  }
}
