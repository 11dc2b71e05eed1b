package dev.bakeoff.trial;

import com.alibaba.fastjson2.JSON;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.bakeoff.io.Hashes;
import dev.bakeoff.io.Json;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.process.Proc;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Excerpts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Holds the first output of a case, and tells how a later one differs. Only JSON is held in memory.
 */
public final class SameOutput {
  /** Nobody can guess the rest of a longer output. */
  private static final int LARGEST_SEARCHED_BYTES = 64 << 10;

  /** What must be equal: every byte, the lines in any order, or the JSON values. */
  public enum Mode {
    EXACT,
    SORTED,
    JSON
  }

  private final Path reference;
  private @Nullable String owner;
  private boolean confirmed;
  private Mode modelMode = Mode.EXACT;

  public SameOutput(Path reference) {
    this.reference = reference;
  }

  /**
   * Returns the reason if the output is wrong. The first output is moved, and becomes the model.
   */
  public Optional<String> check(String contender, Path output, Mode mode) throws IOException {
    try {
      if (owner != null) {
        return compare(contender, owner, output, mode);
      }
      if (mode == Mode.JSON) {
        values(output);
      }
    } catch (JsonProcessingException e) {
      return Optional.of("its output is not JSON: " + Json.describe(e));
    }
    Files.move(output, reference, StandardCopyOption.REPLACE_EXISTING);
    owner = contender;
    modelMode = mode;
    return Optional.empty();
  }

  private Optional<String> compare(String contender, String model, Path output, Mode mode)
      throws IOException {
    long offset = Files.mismatch(reference, output);
    if (offset < 0) {
      return Optional.empty();
    }
    String cause =
        "its output differs from "
            + (model.equals(contender) ? "its own first output" : "that of " + model);
    return switch (mode) {
      case EXACT -> Optional.of(cause + " " + differenceAt(offset, output));
      case SORTED ->
          LineSets.firstDifference(reference, output)
              .map(difference -> cause + ", in any order\n" + difference);
      case JSON -> valueDifference(output).map(difference -> cause + " " + difference);
    };
  }

  private Optional<String> valueDifference(Path output) throws IOException {
    JsonValues actual = values(output);
    try {
      return values(reference).firstDifference(actual);
    } catch (JsonProcessingException e) {
      // In a study file, the first contender may have been compared in another way.
      return Optional.of("since that is not JSON: " + Json.describe(e));
    }
  }

  private static JsonValues values(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return JsonValues.read(in);
    }
  }

  private String differenceAt(long offset, Path output) throws IOException {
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
    // More is read than is shown, so that the excerpts can tell where they are cut.
    int reach = 2 * Excerpts.CONTEXT_BYTES;
    long from = Math.max(lineStart, offset - reach);
    return "at line "
        + line
        + ", byte "
        + (offset - lineStart + 1)
        + "\n"
        + Excerpts.difference(read(reference, from, 2 * reach), read(output, from, 2 * reach));
  }

  /** A digest of the model, if there is one yet, that ignores what its mode ignores. */
  public Map<String, String> digests(Masker masker) {
    if (owner == null) {
      return Map.of();
    }
    try {
      String text =
          Files.size(reference) > LARGEST_SEARCHED_BYTES ? "" : Proc.read(reference.toString());
      String masked = masker.maskOutput(text);
      if (!masked.equals(text)) {
        // The digest is published, and would confirm a guess at the value that the output holds.
        return Map.of(
            "output", Provenance.MASKED + (modelMode == Mode.EXACT ? Hashes.sha256(masked) : ""));
      }
      return Map.of(
          "output",
          switch (modelMode) {
            case EXACT -> Hashes.sha256(reference);
            case SORTED -> LineSets.digest(reference);
            case JSON -> values(reference).digest();
          });
    } catch (IOException e) {
      throw BadInput.cannot("read " + reference, e);
    }
  }

  /** The model stays only if the trial that gave it ended well; else the next output takes over. */
  public void trialEnded(boolean ok) {
    if (!ok && !confirmed) {
      owner = null;
    }
    confirmed = owner != null;
  }

  /** Whether there is a model, and a command that does nothing at all would match it. */
  public boolean modelIsEmpty() {
    return owner != null && reference.toFile().length() == 0;
  }

  static byte[] read(Path file, long from, int most) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(from);
      return in.readNBytes(most);
    }
  }
}
