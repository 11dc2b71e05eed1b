package dev.bakeoff.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.Future;
import java.util.function.Function;

/** A tool that has been run to its end, untimed, with what it printed. */
public record Captured(boolean succeeded, String output, String errors) {
  public static Captured run(ProcessBuilder tool, String input) throws IOException {
    Process process = tool.start();
    Future<byte[]> errors = Background.THREADS.submit(process.getErrorStream()::readAllBytes);
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    } catch (IOException e) {
      // It has ended without reading, and its own complaint will say why.
    }
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Captured(
        process.onExit().join().exitValue() == 0,
        output,
        new String(Background.await(errors), UTF_8));
  }

  /** The output or, if it failed, an exception made from the first lines of its complaint. */
  public String orElse(Function<String, IOException> failure) throws IOException {
    if (!succeeded) {
      throw failure.apply(
          errors
              .lines()
              .filter(line -> !line.isBlank() && !line.startsWith("hint:"))
              .limit(3)
              .collect(joining("; ")));
    }
    return output;
  }
}
