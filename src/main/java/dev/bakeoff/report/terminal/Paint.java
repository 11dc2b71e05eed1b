package dev.bakeoff.report.terminal;

import dev.bakeoff.report.block.Cell;
import dev.bakeoff.report.block.Remark;
import dev.bakeoff.text.Text;

/** A terminal's colours, or plain text where they are off. */
record Paint(boolean on) {
  private static final int BOLD = 1;
  private static final int DIM = 2;
  private static final int RED = 31;
  private static final int GREEN = 32;
  private static final int YELLOW = 33;

  String bold(String text) {
    return with(BOLD, text);
  }

  String dim(String text) {
    return with(DIM, text);
  }

  String remark(Remark.Kind kind, String text) {
    return switch (kind) {
      case NOTE -> text;
      case ERROR -> with(RED, text);
      case UNSUPPORTED, CAVEAT -> with(YELLOW, text);
    };
  }

  /** A cell's text, made printable. Only a verdict has a colour. */
  String cell(Cell cell) {
    String text = Text.printable(cell.text());
    if (!(cell instanceof Cell.Verdict verdict)) {
      return text;
    }
    return switch (verdict.standing()) {
      case BETTER, UNBEATEN -> with(GREEN, text);
      case WORSE, FAILED, WRONG, INVALID -> with(RED, text);
      case NONE, BASELINE, SAME, UNDECIDED, UNSUPPORTED -> text;
    };
  }

  private String with(int code, String text) {
    return on ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }
}
