package dev.bakeoff.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.alibaba.fastjson2.JSON;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bakeoff.process.Proc;
import dev.bakeoff.process.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code ./bakeoff} in a scratch folder, as a user would. */
public abstract class Cli {
  protected static final Path ROOT = Path.of("").toAbsolutePath();
  protected static final String BAKEOFF = ROOT.resolve("bakeoff").toString();
  protected static final ObjectMapper JSON = new ObjectMapper();

  @TempDir protected Path dir;
  @TempDir protected Path state;
  protected final Map<String, String> environment = new HashMap<>();
  private final List<Process> started = new ArrayList<>();

  /** A finished process. */
  public record Result(int code, String out, String err) {
    public Result expect(int expected) {
      assertThat(code).as("exit code; printed:%n%s%s", out, err).isEqualTo(expected);
      return this;
    }

    public JsonNode json() throws IOException {
      return JSON.readTree(out);
    }

    /** The first case of a summary. */
    public JsonNode first() throws IOException {
      return json().at("/cases/0");
    }

    /** All that was printed, with wrapped lines joined. */
    public String text() {
      return (out + err).replaceAll("\\s+", " ");
    }

    /** Standard error without the lines of progress, which a slow machine may add. */
    public List<String> messages() {
      return err.lines().filter(line -> !line.matches("\\[\\d+:\\d\\d] .*")).toList();
    }

    public void expectRefusal(String cause) {
      expect(2);
      assertThat(messages())
          .singleElement()
          .asString()
          .startsWith("bakeoff: ")
          .contains(cause)
          .doesNotContain("internal error", "Exception");
    }
  }

  /** A running process. */
  public record Running(Process process, Path out, Path err) {
    public Result finish() throws Exception {
      assertThat(process.waitFor(240, TimeUnit.SECONDS)).as("ends in time").isTrue();
      return new Result(
          process.exitValue(),
          new String(Files.readAllBytes(out), UTF_8),
          new String(Files.readAllBytes(err), UTF_8));
    }

    public Result signal(String name) throws Exception {
      new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start().waitFor();
      return finish();
    }
  }

  @AfterEach
  void stopWhatIsLeft() {
    for (Process process : started) {
      List<ProcessHandle> descendants = process.descendants().toList();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
    }
  }

  /** The release's archive without a runtime. */
  protected static String archive() {
    return ROOT
        + "/target/"
        + Proc.list(ROOT + "/target").stream()
            .filter(name -> name.matches("bakeoff-.*(?<!linux-x64|linux-arm64)\\.tar\\.gz"))
            .findFirst()
            .get();
  }

  /** Lets git commit on a machine that has no user configured. */
  protected void nameGitsAuthor() {
    for (String role : List.of("AUTHOR", "COMMITTER")) {
      environment.put("GIT_" + role + "_NAME", "test");
      environment.put("GIT_" + role + "_EMAIL", "test@example.com");
    }
  }

  protected Running spawn(String... command) throws IOException {
    Path out = Files.createTempFile(state, "out", "");
    Path err = Files.createTempFile(state, "err", "");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(dir.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().put("XDG_STATE_HOME", state.toString());
    builder.environment().putAll(environment);
    started.add(builder.start());
    return new Running(started.get(started.size() - 1), out, err);
  }

  /** {@code flags} is split as a shell would; each of {@code more} is one argument. */
  protected Running start(String flags, String... more) throws IOException {
    // A build run in the background inherits an ignored SIGINT, which Bakeoff would respect.
    List<String> words = new ArrayList<>(List.of("env", "--default-signal=INT", BAKEOFF));
    words.addAll(Shell.split(flags));
    words.addAll(List.of(more));
    return spawn(words.toArray(String[]::new));
  }

  protected Result bakeoff(String flags, String... more) throws Exception {
    return start(flags, more).finish();
  }

  protected Result shell(String script) throws Exception {
    return spawn("bash", "-c", script).finish();
  }

  protected Path write(String name, String text) throws IOException {
    Files.createDirectories(dir.resolve(name).getParent());
    return Files.writeString(dir.resolve(name), text);
  }

  protected String read(String name) throws IOException {
    return Files.readString(dir.resolve(name));
  }

  /**
   * None if the file is missing. It is not looked for first, since a running process may remove it.
   */
  protected List<String> lines(String name) throws IOException {
    try {
      return read(name).lines().toList();
    } catch (NoSuchFileException e) {
      return List.of();
    }
  }

  protected static void await(String what, Callable<Boolean> condition) throws Exception {
    for (int i = 0; i < 3000 && !condition.call(); i++) {
      Thread.sleep(20);
    }
    assertThat(condition.call()).as(what).isTrue();
  }

  /** The living processes among those whose ids a file lists. */
  protected List<String> alive(String pidFile) throws IOException {
    assertThat(lines(pidFile)).isNotEmpty();
    return lines(pidFile).stream().filter(pid -> !Proc.isEnding(Integer.parseInt(pid))).toList();
  }

  protected static double mean(JsonNode result, int contender, String metric) {
    JsonNode mean = result.at("/contenders/" + contender + "/metrics/" + metric + "/mean");
    assertThat(mean.isNumber()).as("%s of contender %d in %s", metric, contender, result).isTrue();
    return mean.asDouble();
  }

  protected static List<String> each(JsonNode result, String field) {
    List<String> values = new ArrayList<>();
    result.get("contenders").forEach(contender -> values.add(contender.get(field).asText()));
    return values;
  }

  protected static List<String> caveats(JsonNode result) {
    return result.get("caveats").findValuesAsText("code");
  }
}
