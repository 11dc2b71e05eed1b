package dev.bakeoff.kind.function.tasks;

import dev.bakeoff.text.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import javax.tools.Diagnostic;

/** The text of a generated class, which remembers where the user wrote each stretch of it. */
final class JavaSource {
  private final StringBuilder text = new StringBuilder();
  private final NavigableMap<Long, Span> spans = new TreeMap<>();
  private final List<String> places = new ArrayList<>();

  /** Adds one line of Bakeoff's own. */
  JavaSource line(String line) {
    text.append(line).append('\n');
    places.add("");
    return this;
  }

  /** Adds the user's text, on lines of its own. */
  JavaSource lines(Span span) {
    spans.put((long) text.length(), span);
    String own = span.text() + "\n";
    text.append(own);
    int first = span.lineAt(span.start());
    for (long i = 0, count = own.lines().count(); i < count; i++) {
      places.add(span.part().name() + ":" + (first + i));
    }
    return this;
  }

  /** Adds a line of Bakeoff's own whose errors are the fault of this span. */
  JavaSource lineFor(Span span, String line) {
    spans.put((long) text.length(), new Span(span.part(), span.start(), span.start()));
    return line(line);
  }

  String text() {
    return text.toString();
  }

  List<String> places() {
    return places;
  }

  CompileError blame(Diagnostic<?> error) {
    Map.Entry<Long, Span> nearest = spans.floorEntry(error.getPosition());
    if (nearest == null) {
      throw new BadInput(error.getMessage(Locale.ROOT));
    }
    return new CompileError(nearest.getValue(), error.getPosition() - nearest.getKey(), error);
  }
}
