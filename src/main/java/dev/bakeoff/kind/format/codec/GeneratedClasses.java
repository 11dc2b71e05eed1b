package dev.bakeoff.kind.format.codec;

import java.io.IOException;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Loads generated classes, and turns their methods into lambdas. Reflection only finds a method; a
 * lambda calls it as compiled code does.
 */
public final class GeneratedClasses {
  /**
   * A class to compile beside the generated ones. Only their own loader can link a call to them.
   */
  public static final String LINKER = "BakeoffLinker";

  public static final String LINKER_SOURCE =
      """
      import java.lang.invoke.MethodHandles;

      public final class %s {
        public static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
      }
      """
          .formatted(LINKER);

  private final ClassLoader loader;
  private final MethodHandles.Lookup lookup;

  public GeneratedClasses(Path folder) throws IOException, ReflectiveOperationException {
    loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    lookup = (MethodHandles.Lookup) load(LINKER).getField("LOOKUP").get(null);
  }

  ClassLoader loader() {
    return loader;
  }

  public Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name, true, loader);
  }

  Supplier<Object> constructor(Class<?> type) throws ReflectiveOperationException {
    return link(
        Supplier.class,
        "get",
        MethodType.genericMethodType(0),
        lookup.unreflectConstructor(type.getConstructor()));
  }

  Function<Object, Object> getter(Method method) throws ReflectiveOperationException {
    return link(Function.class, "apply", MethodType.genericMethodType(1), lookup.unreflect(method));
  }

  BiConsumer<Object, Object> setter(Method method) throws ReflectiveOperationException {
    MethodType accept = MethodType.genericMethodType(2).changeReturnType(void.class);
    return link(BiConsumer.class, "accept", accept, lookup.unreflect(method));
  }

  @SuppressWarnings({
    "unchecked",
    "TypeParameterUnusedInFormals"
  }) // The three callers name the interface twice.
  private <T> T link(Class<?> lambda, String name, MethodType erased, MethodHandle target)
      throws ReflectiveOperationException {
    MethodType boxed = target.type().wrap();
    MethodType exact =
        erased.returnType() == void.class ? boxed.changeReturnType(void.class) : boxed;
    try {
      return (T)
          LambdaMetafactory.metafactory(
                  lookup, name, MethodType.methodType(lambda), erased, target, exact)
              .getTarget()
              .invoke();
    } catch (Throwable e) {
      throw new ReflectiveOperationException("cannot link " + target, e);
    }
  }
}
