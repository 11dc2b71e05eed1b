package dev.bakeoff.kind.function.tasks;

import com.sun.source.util.JavacTask;
import dev.bakeoff.text.BadInput;
import java.io.Writer;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** One run of the JDK's compiler, on one source that is held in memory. */
final class Javac {
  private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
  private final JavaFileObject file;
  private final JavacTask task;

  Javac(String source, List<String> options) {
    URI name = URI.create("memory:///" + FunctionTasks.Generated.SIMPLE_NAME + ".java");
    file =
        new SimpleJavaFileObject(name, JavaFileObject.Kind.SOURCE) {
          @Override
          public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return source;
          }
        };
    task =
        (JavacTask)
            ToolProvider.getSystemJavaCompiler()
                .getTask(Writer.nullWriter(), null, diagnostics, options, null, List.of(file));
  }

  JavacTask task() {
    return task;
  }

  /** Throws {@link BadInput} if that error is in another source, which the class path had. */
  Optional<Diagnostic<?>> firstError() {
    for (Diagnostic<? extends JavaFileObject> each : diagnostics.getDiagnostics()) {
      if (each.getKind() == Diagnostic.Kind.ERROR) {
        if (each.getSource() != null && !each.getSource().toUri().equals(file.toUri())) {
          throw new BadInput(
              each.getSource().getName()
                  + ":"
                  + each.getLineNumber()
                  + ": "
                  + each.getMessage(Locale.ROOT));
        }
        return Optional.of(each);
      }
    }
    return Optional.empty();
  }
}
