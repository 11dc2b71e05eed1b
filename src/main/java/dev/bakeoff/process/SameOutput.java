package dev.bakeoff.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds the first output of a case, and tells how a later one differs. Memory use is flat. */
public final class SameOutput {
  private static final int CONTEXT_BYTES = 30;

  /** Whether the order of lines matters. */
  public enum Mode {
    EXACT,
    SORTED
  }

  private final Path reference;
  private @Nullable String owner;
  private boolean confirmed;

  public SameOutput(Path reference) {
    this.reference = reference;
  }

  /**
   * Returns the reason if the output is wrong. The first output is moved, and becomes the model.
   */
  public Optional<String> check(String contender, Path output, Mode mode) throws IOException {
    if (owner == null) {
      Files.move(output, reference, StandardCopyOption.REPLACE_EXISTING);
      owner = contender;
      return Optional.empty();
    }
    long offset = Files.mismatch(reference, output);
    if (offset < 0) {
      return Optional.empty();
    }
    String cause =
        "its output differs from "
            + (owner.equals(contender) ? "its own first output" : "that of " + owner);
    if (mode == Mode.SORTED) {
      return LineSets.firstDifference(reference, output)
          .map(difference -> cause + ", in any order\n" + difference);
    }
    long line = 1;
    long lineStart = 0;
    try (InputStream in = Files.newInputStream(reference)) {
      byte[] buffer = new byte[1 << 16];
      for (long done = 0; done < offset; ) {
        int count = in.read(buffer, 0, (int) Math.min(buffer.length, offset - done));
        for (int i = 0; i < count; i++) {
          if (buffer[i] == '\n') {
            line++;
            lineStart = done + i + 1;
          }
        }
        done += count;
      }
    }
    long from = Math.max(lineStart, offset - CONTEXT_BYTES);
    String lead = from > lineStart ? "…" : "";
    return Optional.of(
        cause
            + " at line "
            + line
            + ", byte "
            + (offset - lineStart + 1)
            + "\nexpected: "
            + lead
            + excerpt(reference, from)
            + "\n     got: "
            + lead
            + excerpt(output, from));
  }

  /** The model stays only if the trial that gave it ended well; else the next output takes over. */
  public void trialEnded(boolean ok) {
    if (!ok && !confirmed) {
      owner = null;
    }
    confirmed = owner != null;
  }

  private static String excerpt(Path file, long from) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(from);
      byte[] bytes = in.readNBytes(2 * CONTEXT_BYTES);
      String text = new String(bytes, UTF_8);
      if (text.indexOf('\n') >= 0) {
        return visible(text.substring(0, text.indexOf('\n')));
      }
      return visible(text) + (bytes.length < 2 * CONTEXT_BYTES ? "(end of output)" : "…");
    }
  }

  /** Shows the differences that a terminal would hide. */
  static String visible(String line) {
    StringBuilder shown = new StringBuilder();
    line.chars()
        .forEach(
            c ->
                shown.append(
                    c < ' ' ? String.format(Locale.ROOT, "\\x%02x", c) : String.valueOf((char) c)));
    return line.endsWith(" ") ? "\"" + shown + "\"" : shown.toString();
  }
}
