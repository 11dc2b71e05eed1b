package dev.bakeoff.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bakeoff.harness.JmhBenchmark.Iterations;
import dev.bakeoff.plan.ParameterSpace;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Reads a suite's list of benchmarks, with the suite's own JMH, since the format is JMH's secret.
 * None of the benchmarks' classes is loaded.
 */
final class JmhList {
  private static final String LIST = "META-INF/BenchmarkList";
  private static final String ENTRY = "org.openjdk.jmh.runner.BenchmarkListEntry";

  /** JMH's own defaults take 100 s for a fork, which would leave no time for rounds. */
  private static final Iterations USUAL_WARMUP = new Iterations(5, 0.6);

  private static final Iterations USUAL_MEASURED = new Iterations(5, 0.3);

  private JmhList() {}

  /** The benchmarks that the words select. It throws {@link BadInput} if this is no suite. */
  static List<JmhBenchmark> of(List<String> classPath, JmhWords words) {
    try (URLClassLoader loader =
        new URLClassLoader(urls(classPath), ClassLoader.getPlatformClassLoader())) {
      Map<String, Object> byName = new TreeMap<>();
      for (String line : lines(loader)) {
        Object entry = loader.loadClass(ENTRY).getConstructor(String.class).newInstance(line);
        // A benchmark is listed once for each of its modes.
        if (!isSingleShot(entry) || !byName.containsKey(nameOf(entry))) {
          byName.put(nameOf(entry), entry);
        }
      }
      List<JmhBenchmark> all = new ArrayList<>();
      for (Object entry : byName.values()) {
        if (words.select(nameOf(entry))) {
          all.addAll(describe(entry, classPath, words));
        }
      }
      return all;
    } catch (ClassNotFoundException e) {
      throw new BadInput("JMH itself is not in it; add JMH's jars to its class path");
    } catch (ReflectiveOperationException | LinkageError e) {
      throw new BadInput("its JMH cannot read its " + LIST + "; build it afresh (" + e + ")");
    } catch (IOException e) {
      throw BadInput.cannot("read its " + LIST, e);
    }
  }

  private static URL[] urls(List<String> classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (String entry : classPath) {
      urls.add(Path.of(entry).toUri().toURL());
    }
    return urls.toArray(URL[]::new);
  }

  private static List<String> lines(URLClassLoader loader) throws IOException {
    List<URL> lists = Collections.list(loader.findResources(LIST));
    if (lists.isEmpty()) {
      throw new BadInput("it has no " + LIST + ", so it is no JMH suite");
    }
    List<String> lines = new ArrayList<>();
    for (URL list : lists) {
      URLConnection connection = list.openConnection();
      // Another contender's setup may build another jar in the same place.
      connection.setUseCaches(false);
      try (InputStream text = connection.getInputStream()) {
        lines.addAll(new String(text.readAllBytes(), UTF_8).lines().toList());
      }
    }
    lines.removeIf(line -> line.isBlank() || line.startsWith("#"));
    return lines;
  }

  private static List<JmhBenchmark> describe(Object entry, List<String> classPath, JmhWords words)
      throws ReflectiveOperationException {
    ParameterSpace space = new ParameterSpace();
    List<String> open = new ArrayList<>();
    if (optional(entry, "getParams") instanceof Map<?, ?> byName) {
      for (Map.Entry<?, ?> parameter : byName.entrySet()) {
        String name = parameter.getKey().toString();
        List<String> own = List.of((String[]) parameter.getValue());
        List<String> values = words.parameters().getOrDefault(name, own);
        // JMH itself says what to do about a parameter that has no value.
        if (!values.isEmpty()) {
          space.add(name, values.stream().distinct().toList());
        }
        if (own.size() > 1 || !values.equals(own)) {
          open.add(name);
        }
      }
    }
    boolean singleShot = isSingleShot(entry);
    List<JmhBenchmark> all = new ArrayList<>();
    for (Map<String, String> parameters : space.combinations()) {
      Map<String, String> chosen = new LinkedHashMap<>(parameters);
      chosen.keySet().retainAll(open);
      all.add(
          new JmhBenchmark(
              classPath,
              nameOf(entry),
              new TreeMap<>(parameters),
              chosen,
              singleShot,
              iterations(entry, "Warmup", singleShot ? new Iterations(0, 0) : USUAL_WARMUP),
              iterations(entry, "Measurement", singleShot ? new Iterations(1, 0) : USUAL_MEASURED),
              flags(entry, "getJvmArgsPrepend"),
              flags(entry, "getJvmArgsAppend")));
    }
    return all;
  }

  private static String nameOf(Object entry) throws ReflectiveOperationException {
    return get(entry, "getUsername").toString();
  }

  private static boolean isSingleShot(Object entry) throws ReflectiveOperationException {
    return get(entry, "getMode").toString().equals("SingleShotTime");
  }

  private static Iterations iterations(Object entry, String phase, Iterations usual)
      throws ReflectiveOperationException {
    Object time = optional(entry, "get" + phase + "Time");
    return new Iterations(
        optional(entry, "get" + phase + "Iterations") instanceof Integer own ? own : usual.count(),
        time == null
            ? usual.secondsEach()
            : ((TimeUnit) get(time, "getTimeUnit")).toNanos((Long) get(time, "getTime")) / 1e9);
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
