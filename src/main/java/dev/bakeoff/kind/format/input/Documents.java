package dev.bakeoff.kind.format.input;

import dev.bakeoff.io.TextFile;
import dev.bakeoff.text.BadInput;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds out what kind of file this is, and reads it. */
public final class Documents {
  private static final int SAMPLE_CHARACTERS = 1 << 18;
  private static final Pattern EXTENSION =
      Pattern.compile(".*\\.(json|geojson|jsonl|ndjson|csv|tsv|tab|yaml|yml)(\\.gz)?");
  private static final Pattern YAML_START = Pattern.compile("(---|%YAML|- |-$|[^,;\\t|]*:( |$)).*");

  private Documents() {}

  public static @Nullable Object read(Path path, Source source, Reading reading) {
    try {
      BinaryFiles.refuseKnownKinds(path, source);
      TextFile file =
          new TextFile(
              path, reading.encoding() == null ? null : Charset.forName(reading.encoding()));
      if (file.exceeds(Reading.LARGEST_BYTES)) {
        throw Reading.tooLarge(source.name());
      }
      String sample = file.start(SAMPLE_CHARACTERS);
      if (sample.isBlank()) {
        throw source.error(1, 1, "the file is empty");
      }
      if (sample.startsWith("```")) {
        throw source.error(1, 1, "this is a Markdown code fence; remove the lines with ```");
      }
      try {
        return parse(file, sample, source, reading);
      } catch (BadInput e) {
        // Hive separates cells with a control character, so a table's own mistake is told as it is.
        if (reading.table().delimiter() == null) {
          BinaryFiles.refuseUnlessText(sample, source);
        }
        throw e;
      } catch (CharacterCodingException e) {
        BinaryFiles.refuseUnlessText(sample, source);
        throw file.badBytes(
            source.name(),
            "name its encoding, as in --encoding windows-1252, or give --input-format raw if it is"
                + " binary");
      }
    } catch (IOException e) {
      throw BadInput.cannot("read " + source.name(), e);
    }
  }

  private static @Nullable Object parse(
      TextFile file, String sample, Source source, Reading reading) throws IOException {
    Reading.Syntax syntax = reading.syntax() != null ? reading.syntax() : guess(source, sample);
    if (syntax == Reading.Syntax.CSV || syntax == Reading.Syntax.TSV) {
      return new CsvInput(source, reading).read(file, syntax == Reading.Syntax.TSV);
    }
    try (BufferedReader text = file.open()) {
      return syntax == Reading.Syntax.YAML
          ? new YamlInput(source).read(text)
          : JsonInput.read(text, source, syntax == Reading.Syntax.JSONL);
    } catch (RuntimeException e) {
      // The YAML parser wraps what the reader throws.
      if (e.getCause() instanceof IOException cause) {
        throw cause;
      }
      throw e;
    }
  }

  private static Reading.Syntax guess(Source source, String sample) {
    Matcher extension = EXTENSION.matcher(source.name().toLowerCase(Locale.ROOT));
    if (extension.matches()) {
      return switch (extension.group(1)) {
        case "json", "geojson" -> Reading.Syntax.JSON;
        case "jsonl", "ndjson" -> Reading.Syntax.JSONL;
        case "csv" -> Reading.Syntax.CSV;
        case "tsv", "tab" -> Reading.Syntax.TSV;
        default -> Reading.Syntax.YAML;
      };
    }
    List<String> lines =
        sample
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .limit(2)
            .toList();
    String first = lines.isEmpty() ? "" : lines.get(0);
    if (first.startsWith("{")
        || first.startsWith("[")
        || (lines.size() == 1 && first.matches("\".*|[-\\d.eE+]+|true|false|null"))) {
      return Reading.Syntax.JSON;
    }
    if (YAML_START.matcher(first).matches()) {
      return Reading.Syntax.YAML;
    }
    if (sample.chars().anyMatch(c -> ",;\t|".indexOf(c) >= 0)) {
      return Reading.Syntax.CSV;
    }
    throw source.error(
        1,
        1,
        "cannot tell what kind of file this is; give --input-format json, jsonl, csv, tsv or yaml");
  }
}
