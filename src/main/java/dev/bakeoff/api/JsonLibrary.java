package dev.bakeoff.api;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Bakeoff's own jackson-jr, in a loader that the caller's version of Jackson cannot reach. */
final class JsonLibrary implements AutoCloseable {
  private final URLClassLoader loader;

  JsonLibrary(List<Path> classPath) throws IOException {
    List<URL> urls = new ArrayList<>();
    for (Path entry : classPath) {
      urls.add(entry.toUri().toURL());
    }
    loader = new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  /** The text is also YAML, which would take some characters beyond ASCII for line breaks. */
  String write(Map<String, Object> value) throws ReflectiveOperationException {
    return Pattern.compile("[^ -~]")
        .matcher((String) call("asString", value))
        .replaceAll(
            match ->
                match
                    .group()
                    .chars()
                    .mapToObj(c -> "\\\\" + "u" + HexFormat.of().toHexDigits((char) c))
                    .collect(joining()));
  }

  Fields read(String json) throws ReflectiveOperationException {
    return new Fields((Map<?, ?>) call("mapFrom", json));
  }

  private Object call(String method, Object argument) throws ReflectiveOperationException {
    Class<?> json = loader.loadClass("com.fasterxml.jackson.jr.ob.JSON");
    return json.getMethod(method, Object.class).invoke(json.getField("std").get(null), argument);
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
