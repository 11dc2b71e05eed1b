package dev.bakeoff.io;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The code and data that a run measures, by the names that messages give them. A kind adds what its
 * contenders name or load, and the runner adds the project or its revisions. Runs are resumed or
 * pooled only if their hashes agree.
 */
public final class Fingerprints {
  private static final long LARGEST_CODE_BYTES = 256L << 20;

  private final Map<String, Fingerprint> named = new LinkedHashMap<>();
  private final Map<String, Fingerprint> untracked = new LinkedHashMap<>();

  public static Fingerprints ofFiles(Map<String, Path> files) {
    Fingerprints fingerprints = new Fingerprints();
    files.forEach(fingerprints::addFile);
    return fingerprints;
  }

  /** Whether a file can be hashed at every start, without holding the run up. */
  public static boolean canHash(Path file) {
    return Files.isRegularFile(file)
        && Files.isReadable(file)
        && file.toFile().length() <= LARGEST_CODE_BYTES;
  }

  public void addFile(String name, Path file) {
    named.put(name, new Fingerprint.OfFile(file));
  }

  public void addListing(String name, String text) {
    named.put(name, new Fingerprint.OfListing(text));
  }

  /** For what only happens to lie in the project. The journal does not give its name. */
  public void addUntracked(Path name, Fingerprint fingerprint) {
    untracked.put("untracked " + name, fingerprint);
  }

  public void addAll(Fingerprints more) {
    named.putAll(more.named);
    untracked.putAll(more.untracked);
  }

  public Map<String, Fingerprint> named() {
    return named;
  }

  public Map<String, Fingerprint> untracked() {
    return untracked;
  }

  public Stream<Path> namedFiles() {
    return named.values().stream()
        .flatMap(
            each -> Stream.ofNullable(each instanceof Fingerprint.OfFile of ? of.file() : null));
  }
}
