package dev.bakeoff.profile;

import dev.bakeoff.process.Exit;
import dev.bakeoff.process.Launch;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.process.Sink;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a binary's functions were written, from its debug information. It asks binutils,
 * which come with the compiler, once for each binary. Without them, nothing is found.
 */
final class DebugSources {
  private static final Duration MOST_TIME = Duration.ofSeconds(20);
  private static final Pattern FUNCTION = Pattern.compile("(?m)^0*(\\p{XDigit}+) [tTwW] (.+)$");

  /** After an address come the functions that were inlined there, and last the function itself. */
  private static final Pattern PLACE =
      Pattern.compile(
          "(?m)^0x0*(\\p{XDigit}+)\\n(?:(?!0x).*\\n)*(/.*):(\\d{1,9})\\b.*\\n(?=0x|\\z)");

  record Source(String file, int line) {}

  private final RunContext context;
  private final Map<String, Map<String, Source>> byBinary = new HashMap<>();

  DebugSources(RunContext context) {
    this.context = context;
  }

  /** {@code name} is as {@link NativeNames} gives it. */
  Optional<Source> of(String binary, String name) {
    return Optional.ofNullable(
        byBinary.computeIfAbsent(binary, it -> context.building(() -> read(it))).get(name));
  }

  private Map<String, Source> read(String binary) {
    if (!binary.startsWith("/")) {
      return Map.of();
    }
    Path addresses = context.scratch("addresses");
    try {
      var functions =
          FUNCTION.matcher(run(null, "nm", "-C", "--defined-only", binary)).results().toList();
      Files.write(addresses, functions.stream().map(each -> each.group(1)).toList());
      Map<String, Source> byAddress = new HashMap<>();
      Matcher place = PLACE.matcher(run(addresses, "addr2line", "-a", "-i", "-e", binary));
      while (place.find()) {
        String file = Path.of(place.group(2)).normalize().toString();
        byAddress.put(place.group(1), new Source(file, Integer.parseInt(place.group(3))));
      }
      Map<String, Source> sources = new HashMap<>();
      Set<String> inSeveralFiles = new HashSet<>();
      for (var function : functions) {
        Source source = byAddress.get(function.group(1));
        if (source != null) {
          String name = NativeNames.of(withoutParameters(function.group(2)));
          if (!sources.getOrDefault(name, source).file.equals(source.file)) {
            inSeveralFiles.add(name);
          }
          sources.merge(name, source, (a, b) -> b.line < a.line ? b : a);
        }
      }
      // A sample does not tell such namesakes apart.
      sources.keySet().removeAll(inSeveralFiles);
      return sources;
    } catch (IOException noBinutils) {
      return Map.of();
    }
  }

  /** As async-profiler does, this cuts a symbol at the bracket that its last one closes. */
  private static String withoutParameters(String symbol) {
    int depth = 0;
    for (int i = symbol.lastIndexOf(')'); i > 0 && !symbol.startsWith("<"); i--) {
      depth += symbol.charAt(i) == ')' ? 1 : 0;
      if (symbol.charAt(i) == '(' && --depth == 0) {
        return symbol.substring(0, i);
      }
    }
    return symbol;
  }

  private String run(@Nullable Path input, String... command) throws IOException {
    Path output = context.scratch("symbols");
    Sink out = new Sink.ToFile(output);
    // With that variable, binutils would ask a server for the debug information.
    Map<String, String> offline = Map.of("DEBUGINFOD_URLS", "");
    Exit exit =
        context
            .launcher()
            .run(
                new Launch(
                    List.of(command),
                    Path.of("/"),
                    offline,
                    input,
                    out,
                    Sink.NOWHERE,
                    MOST_TIME,
                    false));
    String text = new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
    Files.delete(output);
    return exit.succeeded() ? text : "";
  }
}
