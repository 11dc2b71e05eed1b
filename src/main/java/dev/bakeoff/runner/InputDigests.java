package dev.bakeoff.runner;

import dev.bakeoff.io.Hashes;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.process.Proc;
import dev.bakeoff.secret.MaskedFiles;
import dev.bakeoff.secret.Masker;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Hashes a study's input files. Whoever knows the rest of a file could test guesses at a hidden
 * value against its hash, so the journal gets the hash of such a file's masked text.
 */
final class InputDigests {
  /** Nobody can guess the rest of a larger file, unless the journal gives its text. */
  private static final int LARGEST_SEARCHED_BYTES = 64 << 10;

  private final Masker masker;
  private final Map<String, String> published = new LinkedHashMap<>();
  private final Map<String, String> withheld = new LinkedHashMap<>();
  private final Map<String, String> unnamed = new LinkedHashMap<>();

  InputDigests(Map<String, Path> inputs, StudySpec study, Masker masker) {
    this.masker = masker;
    List<String> templates =
        StudySources.services(study).flatMap(service -> service.templateFiles().stream()).toList();
    Map<String, String> replacedHashes = new HashMap<>();
    Map<String, Path> listings = new LinkedHashMap<>();
    inputs.forEach(
        (name, file) -> {
          if (name.startsWith("untracked ")) {
            unnamed.put(name, Hashes.sha256(file));
          } else if (name.startsWith("revision ") || name.equals("tracked source")) {
            listings.put(name, file);
          } else if (file.equals(study.file())) {
            String text = StudySources.text(file);
            replacedHashes.putAll(add(name, file, text, new MaskedStudy(text, masker).masked()));
          } else if (templates.contains(name)) {
            String text = Proc.read(file.toString());
            replacedHashes.putAll(add(name, file, text, MaskedFiles.configuration(text, masker)));
          } else {
            String text = smallText(file);
            replacedHashes.putAll(add(name, file, text, masker.maskSecrets(text)));
          }
        });
    // A listing of the files in a repository has their hashes in its text.
    listings.forEach(
        (name, file) -> {
          String text = Proc.read(file.toString());
          String masked = text;
          for (Map.Entry<String, String> hash : replacedHashes.entrySet()) {
            masked = masked.replace(hash.getKey(), hash.getValue());
          }
          add(name, file, text, masked);
        });
    if (!unnamed.isEmpty()) {
      published.put(Provenance.UNNAMED_INPUTS, digestOfUnnamed(inputs));
    }
  }

  /** One digest lets another machine resume, if the files are few enough to search for secrets. */
  private String digestOfUnnamed(Map<String, Path> inputs) {
    List<Path> files = unnamed.keySet().stream().map(inputs::get).toList();
    boolean safe =
        withheld.isEmpty()
            && files.stream().mapToLong(file -> file.toFile().length()).sum()
                <= 4L * LARGEST_SEARCHED_BYTES
            && files.stream().noneMatch(file -> masker.holdsSecret("", smallText(file)));
    return safe ? Hashes.sha256(new TreeMap<>(unnamed).toString()) : Provenance.MASKED;
  }

  /** Empty for a large or a binary file. */
  private static String smallText(Path file) {
    String text = file.toFile().length() > LARGEST_SEARCHED_BYTES ? "" : Proc.read(file.toString());
    return text.indexOf('\0') < 0 ? text : "";
  }

  /** Returns the file's hash with the one that is published in its place, if they differ. */
  private Map<String, String> add(String given, Path file, String text, String masked) {
    String name = masker.mask(given);
    String hash = Hashes.sha256(file);
    if (masked.equals(text)) {
      published.put(name, hash);
      return Map.of();
    }
    String standIn = Provenance.MASKED + Hashes.sha256(masked);
    published.put(name, standIn);
    withheld.put(name, hash);
    return Map.of(hash, standIn);
  }

  /** For the journal. */
  Map<String, String> published() {
    return published;
  }

  /** The true hashes of the files that hold a hidden value. */
  Map<String, String> withheld() {
    return withheld;
  }

  /**
   * The files that only happen to lie in the repository, whose names are nobody else's business.
   */
  Map<String, String> unnamed() {
    return unnamed;
  }
}
