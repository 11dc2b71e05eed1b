package dev.bakeoff.kind.function.tasks;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import javax.tools.Diagnostic;

/** The compiler's first complaint, at its place in the user's own text. */
final class CompileError extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient FunctionTasks.Mistake mistake;
  private final String code;

  CompileError(Span span, long offsetInSpan, Diagnostic<?> diagnostic) {
    int offset = span.start() + (int) Math.max(0, Math.min(offsetInSpan, span.text().length()));
    String before = span.part().text().substring(0, offset);
    String message =
        diagnostic
            .getMessage(Locale.ROOT)
            .lines()
            .map(line -> line.strip().replaceAll(" +", " "))
            .filter(line -> !line.endsWith(FunctionTasks.Generated.SIMPLE_NAME))
            .collect(joining("; "));
    mistake =
        new FunctionTasks.Mistake(
            span.part().name(), span.lineAt(offset), offset - before.lastIndexOf('\n'), message);
    code = diagnostic.getCode();
  }

  FunctionTasks.Mistake mistake() {
    return mistake;
  }

  /** Whether it is the error that javac calls {@code compiler.err.NAME}. */
  boolean is(String name) {
    return code.equals("compiler.err." + name);
  }
}
