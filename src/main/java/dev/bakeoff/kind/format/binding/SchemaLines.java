package dev.bakeoff.kind.format.binding;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the line of a mistake where the format's parser gives only a name. */
final class SchemaLines {
  private SchemaLines() {}

  /** The file with the line that first has this word, or the file alone. */
  static String placeOf(Path file, String word) {
    Pattern whole = Pattern.compile("(?<![\\w.])" + Pattern.quote(word) + "(?![\\w.])");
    try {
      List<String> lines = Files.readAllLines(file, ISO_8859_1);
      for (int i = 0; i < lines.size(); i++) {
        if (whole.matcher(lines.get(i)).find()) {
          return file + ":" + (i + 1);
        }
      }
      return file.toString();
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }
}
