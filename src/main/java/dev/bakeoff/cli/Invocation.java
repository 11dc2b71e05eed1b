package dev.bakeoff.cli;

import dev.bakeoff.process.signals.Interruption;
import java.util.List;
import picocli.CommandLine.ParseResult;

/** One call of Bakeoff: its words, as typed and as parsed, and its Ctrl-C. */
record Invocation(List<String> words, ParseResult parsed, Interruption interruption) {}
