package dev.bakeoff.kind.load.reply;

/**
 * Splits JSON lines: each line that is not blank is an event. In a JSON sequence (RFC 7464) a
 * separator comes before each value, which may then take several lines.
 */
final class JsonLines implements EventSplitter {
  private static final byte SEPARATOR = 0x1E;

  private boolean hasValue;
  private boolean isSequence;
  private int depth;
  private boolean inString;
  private boolean escaped;

  @Override
  public boolean process(byte next) {
    if (next == '\n' && hasValue && depth <= 0) {
      hasValue = false;
      return false;
    }
    // Bytes outside ASCII are negative, so a byte order mark is as blank as a space.
    hasValue |= next > ' ';
    if (next == SEPARATOR) {
      isSequence = true;
      depth = 0;
      inString = false;
    } else if (isSequence) {
      followNesting(next);
    }
    return true;
  }

  private void followNesting(byte next) {
    if (inString) {
      inString = escaped || next != '"';
      escaped = !escaped && next == '\\';
    } else {
      inString = next == '"';
      depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
    }
  }

  @Override
  public boolean endsWithBody() {
    return hasValue && depth <= 0;
  }
}
