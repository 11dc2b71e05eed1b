package dev.bakeoff.site;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.io.Json;
import dev.bakeoff.text.BadInput;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A site's list of its runs, from which its index, trends and feed are made.
 *
 * @param url where the site is served, ending in a slash; null if that was never given
 */
record Manifest(int format, String id, @Nullable String url, List<PublishedRun> runs) {
  static final String FILE = "site.json";
  static final int FORMAT = 1;

  /** Read first, since a later format may have other fields. */
  private record Version(int format) {}

  static Manifest parse(String text) {
    try {
      if (Json.read(text, Version.class).format() > FORMAT) {
        throw new BadInput("its format needs a newer Bakeoff");
      }
      return Json.read(text, Manifest.class);
    } catch (BadInput e) {
      throw new BadInput("cannot read the site's " + FILE + ": " + e.getMessage());
    }
  }

  /** Each run has a line of its own, so that publishing one is a small change in git. */
  String text() {
    String lines = runs.stream().map(Json::line).collect(joining(",\n"));
    return "{\"format\":"
        + format
        + ",\"id\":"
        + Json.line(id)
        + (url == null ? "" : ",\"url\":" + Json.line(url))
        + ",\"runs\":[\n"
        + lines
        + "\n]}\n";
  }
}
