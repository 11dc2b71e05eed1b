package dev.bakeoff.kind.function.tasks;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.EmptyStatementTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import jdk.jshell.JShell;
import jdk.jshell.SourceCodeAnalysis;

/** Cuts Java as people type it into jshell into imports, definitions, variables and statements. */
final class JavaPieces {
  private static final String SPACE = "\\s++|//.*+|/\\*(?s:.*?)\\*/";
  private static final Pattern BLANK = Pattern.compile("(?:;|" + SPACE + ")*+");
  private static final Pattern MODIFIERS =
      Pattern.compile("(?:(?:public|protected|private|static|final|volatile)\\b|" + SPACE + ")*+");
  private static final Pattern RETURN = Pattern.compile("return\\b");

  /** Only its analysis is used, so it never runs anything. */
  private static final SourceCodeAnalysis SPLITTER =
      JShell.builder().executionEngine("local").build().sourceCodeAnalysis();

  /** What a piece is, and the text around it in which it must parse to be that. */
  enum Kind {
    EXPRESSION("class A { void a() { Object a = ", "\n; } }"),
    STATEMENT("class A { void a() { ", "\n; } }"),
    DEFINITION("class A { ", "\n }"),
    IMPORT("", "\n; class A {}");

    private final String before;
    private final String after;

    Kind(String before, String after) {
      this.before = before;
      this.after = after;
    }
  }

  /**
   * One piece, without the modifiers that it was given.
   *
   * @param variables those that it declares, if it is a statement that does
   * @param isEnded whether it is a statement that needs no further semicolon
   */
  record Piece(Kind kind, Span span, List<VariableTree> variables, boolean isEnded) {}

  private final List<String> options;

  JavaPieces(List<String> options) {
    this.options = options;
  }

  /** With {@code hasResult}, the last piece is an expression if it can be one. */
  List<Piece> of(FunctionTasks.Part part, boolean hasResult) throws CompileError, IOException {
    List<Piece> pieces = new ArrayList<>();
    int length = part.text().length();
    for (Span rest = new Span(part, 0, length).after(BLANK); rest.start() < length; ) {
      SourceCodeAnalysis.CompletionInfo first = SPLITTER.analyzeCompletion(rest.text());
      // Text that is not complete stays in one piece, and the parser then says what it lacks.
      boolean splits =
          first.completeness() == SourceCodeAnalysis.Completeness.COMPLETE
              && first.remaining().length() < rest.text().length();
      Span span =
          new Span(part, rest.start(), splits ? length - first.remaining().length() : length);
      rest = new Span(part, span.end(), length).after(BLANK);
      pieces.add(classify(span.after(MODIFIERS), hasResult && rest.start() == length));
    }
    return pieces;
  }

  private Piece classify(Span whole, boolean mayBeResult) throws CompileError, IOException {
    CompileError likeliest = null;
    long furthest = Long.MIN_VALUE;
    for (Kind kind : Kind.values()) {
      if (kind == Kind.EXPRESSION && !mayBeResult) {
        continue;
      }
      Span span = kind == Kind.EXPRESSION ? whole.after(RETURN) : whole;
      Javac javac = new Javac(kind.before + span.text() + kind.after, options);
      CompilationUnitTree unit = javac.task().parse().iterator().next();
      Optional<Diagnostic<?>> error = javac.firstError();
      if (error.isEmpty()) {
        return kind == Kind.STATEMENT
            ? statement(span, unit)
            : new Piece(kind, span, List.of(), false);
      }
      // The reading that got furthest is most likely the one that was meant.
      long offset = error.get().getPosition() - kind.before.length();
      if (span.start() + offset > furthest) {
        furthest = span.start() + offset;
        likeliest = new CompileError(span, offset, error.get());
      }
    }
    throw requireNonNull(likeliest);
  }

  private static Piece statement(Span span, CompilationUnitTree unit) {
    ClassTree wrapper = (ClassTree) unit.getTypeDecls().get(0);
    List<? extends Tree> trees =
        ((MethodTree) wrapper.getMembers().get(0)).getBody().getStatements();
    return new Piece(
        trees.get(0) instanceof ClassTree ? Kind.DEFINITION : Kind.STATEMENT,
        span,
        trees.stream()
            .filter(VariableTree.class::isInstance)
            .map(VariableTree.class::cast)
            .toList(),
        trees.get(trees.size() - 1) instanceof EmptyStatementTree);
  }
}
