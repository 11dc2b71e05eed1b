package dev.bakeoff.kind.function.tasks;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A stretch of one of the user's texts. */
record Span(FunctionTasks.Part part, int start, int end) {
  String text() {
    return part.text().substring(start, end);
  }

  /** Without whatever the pattern matches at its start. */
  Span after(Pattern prefix) {
    Matcher match = prefix.matcher(text());
    return match.lookingAt() ? new Span(part, start + match.end(), end) : this;
  }

  /** The line of an offset in the whole text, counted from 1. */
  int lineAt(int offset) {
    return 1 + (int) part.text().substring(0, offset).chars().filter(c -> c == '\n').count();
  }
}
