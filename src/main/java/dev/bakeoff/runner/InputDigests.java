package dev.bakeoff.runner;

import dev.bakeoff.io.Fingerprint;
import dev.bakeoff.io.Fingerprints;
import dev.bakeoff.io.Hashes;
import dev.bakeoff.model.Provenance;
import dev.bakeoff.plan.StudySpec;
import dev.bakeoff.secret.MaskedFiles;
import dev.bakeoff.secret.Masker;
import java.util.Collection;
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

  InputDigests(Fingerprints inputs, StudySpec study, Masker masker) {
    this.masker = masker;
    List<String> templates = study.templateFiles();
    Map<String, String> replacedHashes = new HashMap<>();
    Map<String, String> listings = new LinkedHashMap<>();
    for (Map.Entry<String, Fingerprint> entry : inputs.named().entrySet()) {
      String name = entry.getKey();
      Fingerprint input = entry.getValue();
      if (input instanceof Fingerprint.OfListing listing) {
        listings.put(name, listing.text());
      } else if (input instanceof Fingerprint.OfFile of && of.file().equals(study.file())) {
        String text = StudySources.text(of.file());
        replacedHashes.putAll(add(name, input, text, new MaskedStudy(text, masker).masked()));
      } else if (templates.contains(name)) {
        String text = input.text();
        replacedHashes.putAll(add(name, input, text, MaskedFiles.configuration(text, masker)));
      } else {
        String text = smallText(input);
        replacedHashes.putAll(add(name, input, text, masker.maskSecrets(text)));
      }
    }
    // A listing has the hashes of files in its text.
    listings.forEach(
        (name, text) -> {
          String masked = text;
          for (Map.Entry<String, String> hash : replacedHashes.entrySet()) {
            masked = masked.replace(hash.getKey(), hash.getValue());
          }
          add(name, new Fingerprint.OfListing(text), text, masked);
        });
    inputs.untracked().forEach((name, input) -> unnamed.put(name, input.sha256()));
    if (!unnamed.isEmpty()) {
      published.put(Provenance.UNNAMED_INPUTS, digestOfUnnamed(inputs.untracked().values()));
    }
  }

  /** One digest lets another machine resume, if the files are few enough to search for secrets. */
  private String digestOfUnnamed(Collection<Fingerprint> inputs) {
    boolean safe =
        withheld.isEmpty()
            && inputs.stream().mapToLong(Fingerprint::length).sum() <= 4L * LARGEST_SEARCHED_BYTES
            && inputs.stream().noneMatch(each -> masker.holdsSecret("", smallText(each)));
    return safe ? Hashes.sha256(new TreeMap<>(unnamed).toString()) : Provenance.MASKED;
  }

  /** Empty for a large or a binary file. */
  private static String smallText(Fingerprint input) {
    String text = input.length() > LARGEST_SEARCHED_BYTES ? "" : input.text();
    return text.indexOf('\0') < 0 ? text : "";
  }

  /** Returns the file's hash with the one that is published in its place, if they differ. */
  private Map<String, String> add(String given, Fingerprint input, String text, String masked) {
    String name = masker.mask(given);
    String hash = input.sha256();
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
