package dev.bakeoff.kind.function.tasks;

import dev.bakeoff.text.BadInput;
import dev.bakeoff.worker.WorkerLoop;
import java.io.IOException;
import javax.tools.ToolProvider;

/** The worker that runs on a contender's own JDK, so that its syntax and class files are known. */
public final class JdkWorker {
  private JdkWorker() {}

  public static void main(String[] arguments) throws Exception {
    WorkerLoop loop = new WorkerLoop("make the code shorter");
    loop.on(FunctionTasks.COMPILE, JdkWorker::compile);
    loop.serveAndExit();
  }

  private static FunctionTasks.Compiled compile(FunctionTasks.Code code) throws IOException {
    if (ToolProvider.getSystemJavaCompiler() == null) {
      throw new BadInput("this Java has no compiler; name a JDK's with --java");
    }
    try {
      return new FunctionTasks.Compiled(version(), null, null, new JavaCompilation(code).run());
    } catch (CompileError e) {
      return new FunctionTasks.Compiled(version(), e.mistake(), null, null);
    }
  }

  private static String version() {
    return "java " + Runtime.version();
  }
}
