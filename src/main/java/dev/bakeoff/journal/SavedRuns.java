package dev.bakeoff.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Json;
import dev.bakeoff.model.Run;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * This user's runs: the journals in the state folder, and those that {@code --out} put elsewhere.
 */
public final class SavedRuns {
  static final String INDEX = "runs";

  /** A whole id, or at least four digits from the start of a short one. */
  private static final Pattern ID = Pattern.compile("\\d{8}T\\d{6}Z-[0-9a-f]{8}|[0-9a-f]{4,8}");

  private SavedRuns() {}

  /**
   * Where a run was saved.
   *
   * @param directory where it was started; null if an earlier release did not note that
   */
  public record Entry(String id, String journal, @Nullable String directory) {
    public Path file() {
      return Path.of(journal);
    }

    /** Empty if the journal is gone, or another has taken its place. */
    public Optional<Run> header() {
      try {
        return Optional.of(JournalReader.readHeader(file()))
            .filter(run -> run.provenance().id().equals(id));
      } catch (BadInput e) {
        return Optional.empty();
      }
    }
  }

  /** The newest first, to the second. Some of their journals may be gone. */
  public static List<Entry> all() {
    Path folder = StateFolder.folder();
    Map<String, Entry> byId = new TreeMap<>(Comparator.reverseOrder());
    for (String name : requireNonNullElse(folder.toFile().list(), new String[0])) {
      String id = name.replaceFirst("\\.jsonl$", "");
      if (!id.equals(name) && ID.matcher(id).matches()) {
        byId.put(id, new Entry(id, folder.resolve(name).toString(), null));
      }
    }
    for (String line : lines(folder.resolve(INDEX))) {
      try {
        Entry entry = Json.read(line, Entry.class);
        byId.put(entry.id, entry);
      } catch (BadInput e) {
        // A full disk can tear a line, which must not hide the other runs.
      }
    }
    return List.copyOf(byId.values());
  }

  private static List<String> lines(Path index) {
    try {
      return Files.exists(index)
          ? new String(Files.readAllBytes(index), UTF_8).lines().toList()
          : List.of();
    } catch (IOException e) {
      throw BadInput.cannot("read " + index, e);
    }
  }

  public static boolean looksLikeId(String word) {
    return ID.matcher(word).matches();
  }

  public static Optional<Entry> withId(String word) {
    if (!looksLikeId(word)) {
      return Optional.empty();
    }
    List<Entry> found =
        all().stream()
            .filter(entry -> entry.id.equals(word) || entry.id.contains("-" + word))
            .filter(entry -> entry.header().isPresent())
            .toList();
    if (found.size() > 1) {
      throw new BadInput(word + " starts the ids of " + found.size() + " runs; give more of it");
    }
    return found.stream().findFirst();
  }

  /** The file of this name or, if there is none, the journal of the run with this id. */
  public static Path locate(Path fileOrId) {
    String word = fileOrId.toString();
    if (Files.exists(fileOrId) || !looksLikeId(word)) {
      return fileOrId;
    }
    return withId(word)
        .map(Entry::file)
        .orElseThrow(
            () ->
                new BadInput(
                    "there is no file "
                        + word
                        + ", and no run with that id; bakeoff runs lists them"));
  }
}
