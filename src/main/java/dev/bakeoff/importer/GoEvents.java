package dev.bakeoff.importer;

import static java.util.Objects.requireNonNullElse;

import dev.bakeoff.io.Json;
import dev.bakeoff.io.Node;
import dev.bakeoff.text.BadInput;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Turns {@code go test -json} back into each package's text. One line can be split over several
 * events, and the events of packages can be mixed.
 */
final class GoEvents {
  private static final Pattern EVENT = Pattern.compile("\\s*\\{.*\"Action\"\\s*:.*");

  private final StringBuilder text = new StringBuilder();
  private boolean started;
  private boolean ended;

  private GoEvents() {}

  static boolean recognises(String text) {
    return text.lines()
        .filter(line -> line.stripLeading().startsWith("{"))
        .findFirst()
        .filter(line -> EVENT.matcher(line).matches())
        .isPresent();
  }

  static GoText read(String stream) {
    Map<String, GoEvents> packages = new LinkedHashMap<>();
    int number = 0;
    for (String line : stream.lines().toList()) {
      number++;
      // Other lines are go's standard error, which is often saved in the same file.
      if (line.stripLeading().startsWith("{")) {
        try {
          Node event = Json.parse(line);
          String pkg = requireNonNullElse(event.get("Package").textOrNull(), "");
          packages.computeIfAbsent(pkg, unused -> new GoEvents()).accept(event, pkg);
        } catch (BadInput e) {
          throw new BadInput("line " + number + ": " + e.getMessage());
        }
      }
    }
    GoText all = new GoText();
    packages.forEach(
        (pkg, events) -> {
          if (events.started && !events.ended) {
            events.fail(pkg, "[its output stops before the package ends]");
          }
          all.read(events.text.toString(), pkg);
        });
    return all;
  }

  private void accept(Node event, String pkg) {
    String action = event.get("Action").text();
    String test = event.get("Test").textOrNull();
    if (event.get("Output").isPresent() && !action.equals("build-output")) {
      text.append(event.get("Output").text());
    } else if (action.equals("start")) {
      started = true;
      ended = false;
    } else if (action.equals("fail") && test != null) {
      if (text.indexOf("--- FAIL: " + test) < 0) {
        text.append("\n--- FAIL: ").append(test).append('\n');
      }
    } else if (test == null && action.matches("pass|fail|skip")) {
      ended = true;
      if (action.equals("fail") && text.indexOf("FAIL\t" + pkg) < 0) {
        fail(pkg, "");
      }
    }
  }

  private void fail(String pkg, String note) {
    text.append("\nFAIL\t").append(pkg.isEmpty() ? "test" : pkg).append(' ').append(note + "\n");
  }
}
