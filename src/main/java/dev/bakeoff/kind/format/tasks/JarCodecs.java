package dev.bakeoff.kind.format.tasks;

import dev.bakeoff.api.Codec;
import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;

/** Finds the codecs in users' jars. They see their own libraries, never Bakeoff's copies. */
final class JarCodecs {
  private JarCodecs() {}

  /** Those that the jars declare as services or, failing that, every public class that is one. */
  static List<Codec> load(List<String> jars) throws IOException, ReflectiveOperationException {
    List<URL> urls = new ArrayList<>();
    for (String jar : jars) {
      urls.add(Path.of(jar).toUri().toURL());
    }
    ClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()) {
          @Override
          protected Class<?> findClass(String name) throws ClassNotFoundException {
            return name.equals(Codec.class.getName()) ? Codec.class : super.findClass(name);
          }
        };
    List<Codec> codecs = new ArrayList<>();
    try {
      ServiceLoader.load(Codec.class, loader).forEach(codecs::add);
    } catch (ServiceConfigurationError e) {
      throw new BadInput(String.valueOf(e.getMessage()));
    }
    for (String jar : codecs.isEmpty() ? jars : List.<String>of()) {
      try (JarFile file = new JarFile(jar)) {
        for (String entry :
            file.stream()
                .map(ZipEntry::getName)
                .filter(name -> name.endsWith(".class"))
                .sorted()
                .toList()) {
          Optional<Class<? extends Codec>> type = codecClass(entry, loader);
          if (type.isPresent()) {
            codecs.add(type.get().getConstructor().newInstance());
          }
        }
      } catch (ZipException e) {
        throw new BadInput(jar + " is not a jar");
      }
    }
    return codecs;
  }

  private static Optional<Class<? extends Codec>> codecClass(String entry, ClassLoader loader) {
    try {
      Class<?> type =
          Class.forName(entry.replaceFirst("\\.class$", "").replace('/', '.'), false, loader);
      boolean usable =
          Codec.class.isAssignableFrom(type)
              && Modifier.isPublic(type.getModifiers())
              && !Modifier.isAbstract(type.getModifiers());
      return usable ? Optional.of(type.asSubclass(Codec.class)) : Optional.empty();
    } catch (ClassNotFoundException | LinkageError needsSomethingElse) {
      return Optional.empty();
    }
  }
}
