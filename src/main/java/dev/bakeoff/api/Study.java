package dev.bakeoff.api;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One question: some contenders, and how to compare them.
 *
 * <pre>{@code
 * Result result = Study.functions()
 *     .init("int[] xs = Data.sample();")
 *     .contender("loop", "Sums.loop(xs)")
 *     .contender("stream", "Sums.stream(xs)")
 *     .run();
 * }</pre>
 *
 * <p>A study is immutable: each method returns a changed copy, and any thread may run it.
 */
public final class Study {
  private final String kind;
  private final String subjectKey;
  private final Keys top;
  private final Keys section;
  private final Path directory;
  private final @Nullable Path journal;

  private Study(
      String kind,
      String subjectKey,
      Keys top,
      Keys section,
      Path directory,
      @Nullable Path journal) {
    this.kind = kind;
    this.subjectKey = subjectKey;
    this.top = top;
    this.section = section;
    this.directory = directory;
    this.journal = journal;
  }

  private static Study of(String kind, String subjectKey) {
    return new Study(kind, subjectKey, Keys.NONE, Keys.NONE, Path.of(""), null);
  }

  /**
   * A study of snippets, or of methods written as {@code com.example.Sums#loop}. They are Java on
   * the caller's class path, unless the option {@code lang}, {@code python}, {@code node} or {@code
   * classpath} says otherwise.
   */
  public static Study functions() {
    return of("functions", "code");
  }

  /** A study of command lines. */
  public static Study commands() {
    return of("run", "command");
  }

  /**
   * A study of a project's own benchmarks, as in {@code suite("go", "./...")}. Words after a {@code
   * "--"} go to the harness. The contenders are the {@link #revisions}, or the values of a setting,
   * as in {@code option("env", "GOGC=100", "GOGC=400")}.
   */
  public static Study suite(String harness, String... words) {
    return of("suite", "harness")
        .option("harness", Stream.concat(Stream.of(harness), Stream.of(words)).toArray());
  }

  /** A study of servers under load, whose contenders are URLs. */
  public static Study load() {
    return of("load", "url");
  }

  /** A study of codecs on these files. Without contenders, it compares the usual codecs. */
  public static Study formats(Path file, Path... moreFiles) {
    return of("formats", "codec")
        .option("files", Stream.concat(Stream.of(file), Stream.of(moreFiles)).toArray());
  }

  /** An interpreter implies its language, as on the command line. */
  private Keys withLanguage(Keys keys) {
    return Stream.of("python", "node")
        .filter(name -> kind.equals("functions") && keys.has(name) && !keys.has("lang"))
        .findFirst()
        .map(name -> keys.with("lang", name))
        .orElse(keys);
  }

  private Study withTop(Keys other) {
    return new Study(kind, subjectKey, other, section, directory, journal);
  }

  /** Adds a contender: a snippet, a command, a URL or a codec. The first is the baseline. */
  public Study contender(String name, String subject) {
    return contender(Contender.of(name, subject));
  }

  /** Adds a contender that has settings of its own. */
  public Study contender(Contender contender) {
    Keys keys = withLanguage(contender.keys);
    return withTop(
        top.withMember(
            "contenders",
            contender.name,
            contender.subject == null ? keys : keys.with(subjectKey, contender.subject)));
  }

  /**
   * Sets any option of this kind by its long flag, as in {@code option("timeout", "5s")}. A switch
   * needs no value, and one that repeats takes all its values at once. A value may be a {@link
   * Duration}; any other goes by its {@code toString}.
   */
  public Study option(String flag, Object... values) {
    return new Study(kind, subjectKey, top, section.withOption(flag, values), directory, journal);
  }

  /** For functions: imports, definitions and inputs, which run once in each worker, untimed. */
  public Study init(String code) {
    return option("init", code);
  }

  /** For functions: code that runs untimed before every call. */
  public Study each(String code) {
    return option("each", code);
  }

  /** Makes a contender wrong if its result or output differs from the baseline's. */
  public Study sameOutput() {
    return option("same-output");
  }

  /** Runs exactly this many rounds. */
  public Study rounds(int count) {
    return option("runs", count);
  }

  /** Limits the time for each contender in each case. */
  public Study budget(Duration time) {
    return option("budget", time);
  }

  /**
   * Limits the time for the whole study, builds included. Every case first gets its fewest rounds,
   * and the rest goes to those still in doubt.
   */
  public Study timeLimit(Duration time) {
    return option("time-limit", time);
  }

  /** Lets differences of up to this many percent count as the same. */
  public Study marginPercent(double percent) {
    return option("margin", percent + "%");
  }

  /** Sets the {@link Gate}'s limit on the primary metric: how many percent worse it may get. */
  public Study failIfWorsePercent(double percent) {
    return withLimit(percent + "%");
  }

  /**
   * Sets the {@link Gate}'s limit on a metric such as {@code peak_rss}, or on one request's, as in
   * {@code latency_p99@GET /search}. The other limits stay.
   */
  public Study failIfWorsePercent(String metric, double percent) {
    return withLimit(metric + "=" + percent + "%");
  }

  private Study withLimit(String limit) {
    return new Study(
        kind, subjectKey, top, section.withEntry("fail-if-worse", limit), directory, journal);
  }

  /**
   * After the verdict, samples the cases that differ most, for {@link CaseResult#explanations}. The
   * options {@code explain-time} and {@code explain-cases} say for how long, and how many.
   */
  public Study explain() {
    return option("explain");
  }

  /**
   * Compares these git revisions. The caller's class path is then not used, as it is of neither.
   */
  public Study revisions(String... names) {
    return option("git-rev", (Object[]) names);
  }

  /**
   * Fills {@code {name}} with each of these values. Each combination of parameters is a case; or,
   * if the study has one contender and no revisions, a contender.
   */
  public Study parameter(String name, Object... values) {
    return withTop(top.withMember("parameters", name, Stream.of(values).map(Keys::text).toList()));
  }

  /** Adds a server that all contenders share. */
  public Study service(Service service) {
    return withTop(top.withMember("services", service.name, service.keys));
  }

  /** Names the study in its reports. */
  public Study title(String title) {
    return withTop(top.with("title", title));
  }

  /** Sets where commands run and files are found; by default, the caller's working folder. */
  public Study directory(Path folder) {
    return new Study(kind, subjectKey, top, section, folder, journal);
  }

  /** Keeps the trials in this file. If it holds an earlier run of this study, that run goes on. */
  public Study journal(Path file) {
    return new Study(kind, subjectKey, top, section, directory, file);
  }

  /**
   * Runs the study in a child process, and waits for it.
   *
   * @throws BadStudyException if Bakeoff refuses the study
   * @throws BakeoffException if the child cannot be started, or dies
   * @throws InterruptedException if this thread is interrupted; the child and all that it started
   *     have then ended
   */
  public Result run() throws InterruptedException {
    Keys defaults = withLanguage(section);
    if (kind.equals("functions") && !defaults.has("lang")) {
      defaults = defaults.with("lang", "java");
    }
    if (kind.equals("functions") && !section.has("classpath") && !section.has("git-rev")) {
      defaults = defaults.with("classpath", String.join(File.pathSeparator, ClassPaths.ofCaller()));
    }
    Keys study = top.with("directory", directory.toAbsolutePath().toString()).with(kind, defaults);
    return ChildBakeoff.run(study.toMap(), journal);
  }
}
