package dev.bakeoff.kind.function.tasks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Reads a suite's list of benchmarks, with the suite's own JMH, since the format is JMH's secret.
 */
final class JmhList {
  private static final String LIST = "META-INF/BenchmarkList";
  private static final String ENTRY = "org.openjdk.jmh.runner.BenchmarkListEntry";

  private JmhList() {}

  static List<FunctionTasks.Benchmark> of(FunctionTasks.Suite suite)
      throws IOException, ReflectiveOperationException {
    List<URL> urls = new ArrayList<>();
    for (String entry : suite.classPath()) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    try (URLClassLoader loader =
            new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        InputStream list = loader.getResourceAsStream(LIST)) {
      if (list == null) {
        throw new BadInput("it has no " + LIST + ", so it is no JMH suite");
      }
      Map<String, FunctionTasks.Benchmark> byName = new TreeMap<>();
      for (String line : new String(list.readAllBytes(), UTF_8).lines().toList()) {
        if (!line.isBlank() && !line.startsWith("#")) {
          FunctionTasks.Benchmark found =
              describe(loader.loadClass(ENTRY).getConstructor(String.class).newInstance(line));
          // A benchmark is listed once for each of its modes.
          byName.merge(found.name(), found, (one, other) -> one.singleShot() ? other : one);
        }
      }
      return List.copyOf(byName.values());
    } catch (ClassNotFoundException e) {
      throw new BadInput("JMH itself is not in it; add JMH's jars with --classpath");
    }
  }

  private static FunctionTasks.Benchmark describe(Object entry)
      throws ReflectiveOperationException {
    List<FunctionTasks.Parameter> parameters = new ArrayList<>();
    if (optional(entry, "getParams") instanceof Map<?, ?> byName) {
      byName.forEach(
          (name, values) ->
              parameters.add(
                  new FunctionTasks.Parameter(name.toString(), List.of((String[]) values))));
    }
    return new FunctionTasks.Benchmark(
        get(entry, "getUsername").toString(),
        parameters,
        get(entry, "getMode").toString().equals("SingleShotTime"),
        optional(entry, "getWarmupTime") != null,
        optional(entry, "getMeasurementTime") != null,
        flags(entry, "getJvmArgsPrepend"),
        flags(entry, "getJvmArgsAppend"));
  }

  private static List<String> flags(Object entry, String getter)
      throws ReflectiveOperationException {
    return optional(entry, getter) instanceof Collection<?> flags
        ? flags.stream().map(Object::toString).toList()
        : List.of();
  }

  private static Object get(Object target, String getter) throws ReflectiveOperationException {
    return target.getClass().getMethod(getter).invoke(target);
  }

  /** JMH has an Optional of its own. */
  private static @Nullable Object optional(Object entry, String getter)
      throws ReflectiveOperationException {
    Object optional = get(entry, getter);
    return get(optional, "hasValue").equals(true) ? get(optional, "get") : null;
  }
}
