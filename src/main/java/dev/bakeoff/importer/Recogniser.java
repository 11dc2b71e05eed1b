package dev.bakeoff.importer;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells by its content which tool wrote a file, and hands it to that tool's importer. */
final class Recogniser {
  /** An object, or a list of objects. A log's {@code [INFO]} does not start JSON. */
  private static final Pattern JSON_START = Pattern.compile("\\s*+(?:\\{|\\[\\s*+(?:[{\\]]|$))");

  private static final Pattern STRING_OR_NOT_FINITE =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|(-?(?:NaN|Infinity))");

  private Recogniser() {}

  static List<ImportedContender> read(String text, Metrics metrics, Imports.Options options)
      throws IOException {
    if (text.isBlank()) {
      throw new BadInput("it is empty");
    }
    List<ImportedContender> series;
    if (GoEvents.recognises(text)) {
      series = GoImport.readEvents(text, metrics);
    } else if (JSON_START.matcher(text).lookingAt()) {
      series = readJson(Json.parse(withNotFiniteQuoted(text)), metrics, options);
    } else if (TableImport.recognises(text, options.table(), 0)) {
      series = TableImport.read(text, options.table(), metrics);
    } else if (GoText.recognises(text)) {
      series = GoImport.readText(text, metrics);
    } else {
      // Reading a table that lacks one column gives a message that names the column.
      series =
          TableImport.recognises(text, options.table(), 1)
              ? TableImport.read(text, options.table(), metrics)
              : List.of();
    }
    if (series.isEmpty()) {
      throw new BadInput(
          "these are not results that Bakeoff knows, or they hold no benchmark; it reads a journal,"
              + " JSON from hyperfine, JMH, Google Benchmark, pytest-benchmark, pyperf or vitest,"
              + " criterion's folder, the output of go test -bench, and a table of"
              + " round,contender,metric,value");
    }
    return series;
  }

  private static List<ImportedContender> readJson(
      Node json, Metrics metrics, Imports.Options options) {
    if (HyperfineImport.recognises(json)) {
      return HyperfineImport.read(json, metrics, options.ignoredCodes());
    }
    if (JmhImport.recognises(json)) {
      return JmhImport.read(json, metrics);
    }
    if (PytestImport.recognises(json)) {
      return PytestImport.read(json, metrics);
    }
    if (PyperfImport.recognises(json)) {
      return PyperfImport.read(json, metrics);
    }
    if (VitestImport.recognises(json)) {
      return VitestImport.read(json, metrics);
    }
    if (CriterionImport.recognises(json)) {
      return CriterionImport.read(json, metrics);
    }
    return GoogleBenchmarkImport.recognises(json)
        ? GoogleBenchmarkImport.read(json, metrics)
        : List.of();
  }

  /**
   * Google Benchmark and Python write NaN and Infinity as bare words, which JSON does not allow.
   */
  static String withNotFiniteQuoted(String json) {
    if (!json.contains("NaN") && !json.contains("Infinity")) {
      return json;
    }
    return STRING_OR_NOT_FINITE
        .matcher(json)
        .replaceAll(
            match -> match.group(1) == null ? Matcher.quoteReplacement(match.group()) : "\"$1\"");
  }
}
