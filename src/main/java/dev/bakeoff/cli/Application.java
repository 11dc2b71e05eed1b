package dev.bakeoff.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.journal.Masked;
import dev.bakeoff.process.Exec;
import dev.bakeoff.process.OsText;
import dev.bakeoff.process.signals.Interrupted;
import dev.bakeoff.process.signals.Interruption;
import dev.bakeoff.process.signals.Signals;
import dev.bakeoff.runner.StudyReader;
import dev.bakeoff.secret.Masker;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Locale;

/** One call of Bakeoff: its streams and signals, its subcommand, and its exit code. */
public final class Application {
  private Application() {}

  /** Returns the exit code. */
  public static int run(String[] arguments, StudyReader studies) {
    StandardOutput out = new StandardOutput();
    System.setOut(new PrintStream(out, true, UTF_8));
    System.setErr(new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    Locale.setDefault(Locale.ROOT);
    Interruption interruption = new Interruption();
    Signals.onStop(interruption::request);
    interruption.pauses().watch();
    Exec.dieWithStartScript();
    int code = dispatch(OsText.arguments(arguments), studies, interruption);
    if (code != ExitCode.BAD_INPUT && out.failure().isPresent()) {
      code = complain("cannot write to standard output: " + out.failure().get());
    }
    return interruption.wasRequested() ? ExitCode.INTERRUPTED : code;
  }

  private static int dispatch(List<String> words, StudyReader studies, Interruption interruption) {
    try {
      return new Subcommands(studies).dispatch(words, interruption);
    } catch (Interrupted e) {
      return ExitCode.INTERRUPTED;
    } catch (BadInput | InvalidPathException e) {
      return complain(String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      return complain("out of memory; raise the limit with BAKEOFF_JAVA_OPTS=-Xmx4g");
    } catch (RuntimeException | LinkageError e) {
      if (System.getenv("BAKEOFF_DEBUG") != null) {
        throw e;
      }
      return complain("internal error: " + e + "; BAKEOFF_DEBUG=1 shows where");
    }
  }

  private static int complain(String message) {
    say(message);
    return ExitCode.BAD_INPUT;
  }

  /**
   * A study has masked its own errors. In any other, secrets are known by their names and shapes.
   */
  static void say(String message) {
    System.err.println("bakeoff: " + Text.printable(new Masked(new Masker()).message(message)));
  }
}
