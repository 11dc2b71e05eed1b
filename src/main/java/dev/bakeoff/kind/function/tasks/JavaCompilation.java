package dev.bakeoff.kind.function.tasks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.bakeoff.kind.function.jvm.Sink;
import dev.bakeoff.kind.function.jvm.SnippetServer;
import dev.bakeoff.kind.function.tasks.JavaPieces.Kind;
import dev.bakeoff.kind.function.tasks.JavaPieces.Piece;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one contender's Java into a class with the static methods {@code $init}, {@code $each}
 * and {@code $call}. The variables of the first two become fields that are not final, so the JIT
 * cannot take their values for constants.
 */
final class JavaCompilation {
  private static final String NAME = FunctionTasks.Generated.SIMPLE_NAME;
  private static final String SINK = Sink.class.getName();
  private static final Pattern METHOD =
      Pattern.compile("\\s*((?:[a-z_]\\w*\\.)*)([\\w.$]+)#([\\w$]+)\\s*");
  private static final List<String> IMPORTED =
      List.of(
          "io",
          "math",
          "nio.file",
          "util",
          "util.concurrent",
          "util.function",
          "util.regex",
          "util.stream");

  private final FunctionTasks.Code code;
  private final List<String> options = new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8"));
  private final Map<String, String> inferredTypes = new HashMap<>();
  private final List<Piece> init = new ArrayList<>();
  private List<Piece> each = List.of();
  private List<Piece> snippet = List.of();
  private String packagePrefix = "";

  JavaCompilation(FunctionTasks.Code code) {
    this.code = code;
    if (code.preview()) {
      options.addAll(List.of("--enable-preview", "-source", "" + Runtime.version().feature()));
    }
  }

  /** Null if only the syntax was to be checked. */
  FunctionTasks.@Nullable Generated run() throws CompileError, IOException {
    JavaPieces pieces = new JavaPieces(List.copyOf(options));
    for (FunctionTasks.Part part : code.init()) {
      init.addAll(pieces.of(part, false));
    }
    if (code.each() != null) {
      each = pieces.of(code.each(), false);
    }
    Matcher method = METHOD.matcher(code.code().text());
    snippet = method.matches() ? List.of() : pieces.of(code.code(), true);
    if (code.classes() == null) {
      return null;
    }
    copyRuntime(Path.of(code.classes()));
    String classPath =
        code.classes() + File.pathSeparator + String.join(File.pathSeparator, code.classPath());
    options.addAll(List.of("-d", code.classes(), "-cp", classPath));
    return method.matches() ? compileMethod(method, pieces) : compile();
  }

  private static void copyRuntime(Path folder) throws IOException {
    for (Class<?> outer : SnippetServer.CLASSES) {
      for (Class<?> type : outer.getNestMembers()) {
        String name = type.getName().replace('.', '/') + ".class";
        Files.createDirectories(folder.resolve(name).getParent());
        try (InputStream bytes = requireNonNull(Sink.class.getResourceAsStream("/" + name))) {
          Files.copy(bytes, folder.resolve(name));
        }
      }
    }
  }

  /** The class is made in the method's own package, so that the method need not be public. */
  private FunctionTasks.Generated compileMethod(Matcher method, JavaPieces pieces)
      throws CompileError, IOException {
    String type = method.group(1) + method.group(2).replace('$', '.');
    String name = code.code().name();
    packagePrefix = method.group(1).startsWith("java.") ? "" : method.group(1);
    snippet = pieces.of(new FunctionTasks.Part(name, type + "." + method.group(3) + "()"), true);
    try {
      return compile();
    } catch (CompileError e) {
      if (!e.is("non-static.cant.be.ref")) {
        throw e;
      }
    }
    init.addAll(
        pieces.of(new FunctionTasks.Part(name, type + " $target = new " + type + "();"), false));
    snippet = pieces.of(new FunctionTasks.Part(name, "$target." + method.group(3) + "()"), true);
    return compile();
  }

  private FunctionTasks.Generated compile() throws CompileError, IOException {
    if (declarations()
        .flatMap(piece -> piece.variables().stream())
        .anyMatch(each -> each.getType() == null)) {
      inferTypes();
    }
    try {
      return compile(source(false, "var $result ="));
    } catch (CompileError e) {
      if (!e.is("cant.infer.local.var.type") || snippet.isEmpty()) {
        throw e;
      }
      // The last expression has no type: it is null, or calls a method that returns nothing.
      boolean isNull = snippet.get(snippet.size() - 1).span().text().matches("\\s*null\\W*");
      return compile(source(false, isNull ? "Object $result =" : ""));
    }
  }

  private FunctionTasks.Generated compile(JavaSource source) throws CompileError {
    Javac javac = new Javac(source.text(), options);
    javac.task().call();
    Optional<Diagnostic<?>> error = javac.firstError();
    if (error.isPresent()) {
      throw source.blame(error.get());
    }
    return new FunctionTasks.Generated(packagePrefix + NAME, source.places());
  }

  /** A field cannot be declared with {@code var}, so the compiler is asked what it stands for. */
  private void inferTypes() throws IOException {
    Javac javac = new Javac(source(true, "").text(), options);
    CompilationUnitTree unit = javac.task().parse().iterator().next();
    javac.task().analyze();
    new TreePathScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitVariable(VariableTree variable, @Nullable Void unused) {
        Element element = Trees.instance(javac.task()).getElement(getCurrentPath());
        // A variable of $init itself has only the method's block between it and the method.
        if (element != null
            && String.valueOf(element.getEnclosingElement()).equals("$init()")
            && getCurrentPath().getParentPath().getParentPath().getLeaf() instanceof MethodTree
            && element.asType().getKind() != TypeKind.ERROR) {
          inferredTypes.putIfAbsent(variable.getName().toString(), written(element.asType()));
        }
        return null;
      }
    }.scan(unit, null);
  }

  /**
   * What {@code var} stands for may have no name. The nearest type that has one takes its place.
   */
  private static String written(TypeMirror type) {
    if (type instanceof IntersectionType) {
      return "Object";
    }
    if (type instanceof WildcardType wildcard) {
      return wildcard.getExtendsBound() == null
          ? type.toString()
          : "? extends " + written(wildcard.getExtendsBound());
    }
    if (!(type instanceof DeclaredType declared)) {
      return type.toString();
    }
    TypeElement named = (TypeElement) declared.asElement();
    if (named.getNestingKind() == NestingKind.ANONYMOUS) {
      return written(
          named.getInterfaces().isEmpty() ? named.getSuperclass() : named.getInterfaces().get(0));
    }
    return declared.getTypeArguments().isEmpty()
        ? type.toString()
        : declared.getTypeArguments().stream()
            .map(JavaCompilation::written)
            .collect(joining(", ", named.getQualifiedName() + "<", ">"));
  }

  private Stream<Piece> declarations() {
    return Stream.concat(init.stream(), each.stream());
  }

  /**
   * @param inferring whether all variables are to be local ones of {@code $init}
   * @param assignment what takes the snippet's result; empty if it has none
   */
  private JavaSource source(boolean inferring, String assignment) {
    JavaSource source = new JavaSource();
    if (!packagePrefix.isEmpty()) {
      source.line("package " + packagePrefix.substring(0, packagePrefix.length() - 1) + ";");
    }
    IMPORTED.forEach(name -> source.line("import java." + name + ".*;"));
    List<Piece> all = Stream.concat(declarations(), snippet.stream()).toList();
    for (Piece piece : all) {
      if (piece.kind() == Kind.IMPORT) {
        source.lines(piece.span()).line(piece.span().text().contains(";") ? "" : ";");
      }
    }
    source.line("public final class " + NAME + " {");
    for (Piece piece : all) {
      if (piece.kind() == Kind.DEFINITION) {
        source.lineFor(piece.span(), "static").lines(piece.span());
      }
    }
    addFields(source);
    source.line("static <T> T $as(Object value) { return (T) value; }");
    addUntimed(source, "$init", inferring ? declarations().toList() : init, inferring);
    addUntimed(source, "$each", inferring ? List.of() : each, false);
    source.line("public static void $call() throws Throwable {");
    for (Piece piece : inferring ? List.<Piece>of() : snippet) {
      if (piece.kind() == Kind.EXPRESSION && !assignment.isEmpty()) {
        source.lineFor(piece.span(), assignment).lines(piece.span());
        source.line("; " + SINK + ".consume($result);");
        source.line("if (" + SINK + ".KEEPS) " + SINK + ".keep($result);");
      } else if (piece.kind() == Kind.EXPRESSION || piece.kind() == Kind.STATEMENT) {
        addStatement(source, piece);
      }
    }
    return source.line("} }");
  }

  private void addFields(JavaSource source) {
    Set<String> declared = new HashSet<>();
    for (Piece piece : declarations().toList()) {
      for (VariableTree variable : piece.variables()) {
        String name = variable.getName().toString();
        Object type =
            variable.getType() != null
                ? variable.getType()
                : inferredTypes.getOrDefault(name, "Object");
        if (declared.add(name)) {
          source.lineFor(
              piece.span(), "static " + type.toString().replace('\n', ' ') + " " + name + ";");
        }
      }
    }
  }

  /** A declaration runs as it was written, in a block of its own that then fills the field. */
  private static void addUntimed(
      JavaSource source, String method, List<Piece> pieces, boolean oneScope) {
    source.line("public static void " + method + "() throws Throwable {");
    for (Piece piece : pieces) {
      if (piece.kind() == Kind.STATEMENT) {
        addStatement(source.line(oneScope ? "" : "{"), piece);
        for (VariableTree variable : piece.variables()) {
          if (variable.getInitializer() != null) {
            String value =
                variable.getType() == null
                    ? "$as(" + variable.getName() + ")"
                    : variable.getName().toString();
            source.line(NAME + "." + variable.getName() + " = " + value + ";");
          }
        }
        source.line(oneScope ? "" : "}");
      }
    }
    source.line("}");
  }

  /** A semicolon too many would be an unreachable statement after a throw or an endless loop. */
  private static void addStatement(JavaSource source, Piece piece) {
    source.lines(piece.span()).line(piece.isEnded() ? "" : ";");
  }
}
