package dev.bakeoff.format;

import dev.bakeoff.format.input.Reading;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Quantities;
import dev.bakeoff.text.Words;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code bakeoff formats}. */
public final class FormatOptions {
  /** How records are laid out before encoding. */
  enum Layout {
    RECORDS,
    TABLE
  }

  @Option(
      names = "--codecs",
      split = ",",
      paramLabel = "NAME",
      description = "The codecs to compare; see --list.")
  List<String> codecs = new ArrayList<>();

  @Option(
      names = "--compress",
      split = ",",
      paramLabel = "NAME[:LEVEL]",
      hideParamSyntax = true,
      description = "Add each codec with gzip, zlib, zstd, lz4, snappy or brotli.")
  List<String> compress = new ArrayList<>();

  @Option(
      names = "--layout",
      split = ",",
      paramLabel = "LAYOUT",
      description = "records (default), table (a header and rows), or both.")
  List<String> layouts = new ArrayList<>();

  @Option(names = "--each-record", description = "Make one message of each record.")
  boolean eachRecord;

  @Option(names = "--omit-defaults", description = "Make each field's dominant value its default.")
  boolean omitDefaults;

  @Option(
      names = "--codec-jar",
      paramLabel = "JAR",
      description = "Add the dev.bakeoff.api.Codec classes in this jar.")
  List<Path> jars = new ArrayList<>();

  @Option(
      names = "--python",
      paramLabel = "PATH",
      description = "The interpreter for python:MODULE (default python3).")
  String python = "python3";

  @Option(
      names = "--worker",
      paramLabel = "NAME=CMD",
      description = "Add a codec that speaks the worker protocol.")
  Map<String, String> workers = new LinkedHashMap<>();

  @Option(names = "--sizes-only", description = "Stop after the sizes.")
  boolean sizesOnly;

  @Option(names = "--quick", description = "Less warm-up and fewer rounds, for a rough answer.")
  boolean quick;

  @Option(
      names = "--warmup-time",
      paramLabel = "TIME",
      description = "Warm-up for each operation (default 3s).")
  @Nullable Duration warmup;

  @Option(
      names = "--worker-heap",
      paramLabel = "SIZE",
      description = "The heap of JVM workers, such as 2g; scaled to the data by default.")
  @Nullable String workerHeap;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description = "A worker that takes longer fails.")
  @Nullable Duration timeout;

  @Option(
      names = "--setup",
      paramLabel = "CMD",
      description = "Run before the files are read; again only if cases differ in it.")
  @Nullable String setup;

  @Option(
      names = "--emit",
      paramLabel = "DIR",
      description = "Write each contender's bytes, and the schemas.")
  @Nullable Path emit;

  @Option(
      names = "--input-format",
      paramLabel = "KIND",
      description = "json, jsonl, csv, tsv or yaml, if the name does not tell.")
  Reading.@Nullable Syntax syntax;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The input's encoding, if not UTF-8 or UTF-16.")
  @Nullable String encoding;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "What separates CSV cells; tab for a tab.")
  @Nullable String delimiter;

  @Option(
      names = "--decimal",
      paramLabel = "MARK",
      description = "The decimal mark in CSV: point or comma.")
  Reading.@Nullable Decimal decimal;

  @Option(names = "--skip-rows", paramLabel = "N", description = "Lines above the CSV header.")
  @Nullable Integer skipRows;

  @Option(names = "--no-header", description = "The CSV has no header.")
  boolean noHeader;

  @Option(
      names = "--quotes",
      paramLabel = "KIND",
      description = "csv if quotes enclose cells, text if they are part of them.")
  Reading.@Nullable Quotes quotes;

  @Option(
      names = "--null",
      split = ",",
      paramLabel = "TEXT",
      description = "CSV cells that stand for a missing value, such as NA.")
  List<String> nulls = new ArrayList<>();

  Reading reading() {
    Quantities.requireAtLeast("--skip-rows", skipRows, 0);
    String separator = "tab".equals(delimiter) || "\\t".equals(delimiter) ? "\t" : delimiter;
    if (separator != null && !separator.matches("[^\"#\\r\\n]")) {
      throw new BadInput("--delimiter must be one character, or tab");
    }
    if (encoding != null
        && !(encoding.matches("[A-Za-z0-9][-\\w.:]*") && Charset.isSupported(encoding))) {
      throw new BadInput("--encoding: there is no encoding " + encoding);
    }
    return new Reading(
        syntax, encoding, separator, decimal, skipRows, noHeader, quotes, List.copyOf(nulls));
  }

  List<Layout> layouts() {
    List<Layout> chosen =
        layouts.stream().map(word -> Words.parse(Layout.class, word)).distinct().toList();
    if (eachRecord && chosen.contains(Layout.TABLE)) {
      throw new BadInput("--layout table cannot be combined with --each-record");
    }
    return chosen.isEmpty() ? List.of(Layout.RECORDS) : chosen;
  }

  double warmupSeconds() {
    return warmup != null ? Quantities.seconds(warmup) : quick ? 0.3 : Formats.FULL_WARMUP_SECONDS;
  }

  double measureSeconds() {
    return Math.max(0.02, Math.min(0.5, warmupSeconds() / 3));
  }
}
