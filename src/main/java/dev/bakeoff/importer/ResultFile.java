package dev.bakeoff.importer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.io.TextFile;
import dev.bakeoff.journal.JournalReader;
import dev.bakeoff.model.Run;
import dev.bakeoff.text.BadInput;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/**
 * A file of results.
 *
 * @param name what reports and messages call it
 * @param path a regular file, which for a pipe is a copy of what came through it; or a folder of
 *     criterion's
 */
public record ResultFile(String name, Path path) {
  public static final long LARGEST_BYTES = 256 << 20;

  /** Empty if this is not a journal. */
  public Optional<Run> journal() {
    try {
      if (!startsWithHeader()) {
        return Optional.empty();
      }
      // A journal as Bakeoff wrote it may be of any size, and may end inside a character.
      try (InputStream in =
          isAsWritten()
              ? Files.newInputStream(path)
              : new ByteArrayInputStream(text().getBytes(UTF_8))) {
        return Optional.of(JournalReader.read(name, in));
      }
    } catch (IOException e) {
      throw BadInput.cannot("read " + name, e);
    }
  }

  public boolean isShard() {
    try (BufferedReader text = new TextFile(path, null).open()) {
      if (!startsWithHeader()) {
        return false;
      }
      // Only the header is read, since a whole journal would be read again.
      InputStream header = new ByteArrayInputStream((text.readLine() + "\n").getBytes(UTF_8));
      return JournalReader.read(name, header).study().shard() != null;
    } catch (IOException | BadInput e) {
      // Reading it as a result will say what is wrong with it.
      return false;
    }
  }

  /** Bakeoff writes the type first, but a tool that sorts keys moves it to the end of the line. */
  public boolean startsWithHeader() throws IOException {
    if (Files.isDirectory(path)) {
      return false;
    }
    String start =
        new TextFile(path, null)
            .start((int) Math.min(1 << 20, 4 * Files.size(path) + 4096))
            .stripLeading();
    String type = "\"type\"\\s*:\\s*\"header\"";
    return Pattern.compile("\\{(?:\\s*|(?=.*\"launch_cost\").*)" + type).matcher(start).lookingAt();
  }

  private boolean isAsWritten() throws IOException {
    try (InputStream in = Files.newInputStream(path)) {
      return in.read() == '{';
    }
  }

  String text() throws IOException {
    TextFile source = new TextFile(path, null);
    if (source.exceeds(LARGEST_BYTES)) {
      throw tooLarge(name);
    }
    try (Reader in = source.open()) {
      return IOUtils.toString(in);
    } catch (CharacterCodingException e) {
      throw source.badBytes(name, "save it as UTF-8");
    }
  }

  public static BadInput tooLarge(String name) {
    return new BadInput(name + ": it is over the limit of 256 MiB");
  }
}
