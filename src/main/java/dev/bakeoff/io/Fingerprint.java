package dev.bakeoff.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Something that a study depends on, and whose hash changes when it does. */
public sealed interface Fingerprint {
  String sha256();

  long length();

  /** What is hashed, to be searched for values that must not be published. */
  String text();

  record OfFile(Path file) implements Fingerprint {
    @Override
    public String sha256() {
      return Hashes.sha256(file);
    }

    @Override
    public long length() {
      return file.toFile().length();
    }

    @Override
    public String text() {
      try {
        return new String(Files.readAllBytes(file), UTF_8);
      } catch (IOException e) {
        throw BadInput.cannot("read " + file, e);
      }
    }
  }

  /** Stands for more files than a journal could name, by a text that has the hash of each. */
  record OfListing(String text) implements Fingerprint {
    @Override
    public String sha256() {
      return Hashes.sha256(text);
    }

    @Override
    public long length() {
      return text.length();
    }
  }
}
