package dev.bakeoff.profile;

import dev.bakeoff.model.Frame;
import dev.bakeoff.process.RunContext;
import dev.bakeoff.profile.Recorded.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives native code's symbols their names, files and roles. A run has one, which remembers. */
final class NativeFrames {
  /** It ends the name of the frame that stands for all of a binary's code without symbols. */
  static final String NO_SYMBOLS = " (no symbols)";

  /** The system's folders, and those that package managers install dependencies in. */
  private static final Pattern INSTALLED =
      Pattern.compile(
          "^/(usr/(local/)?)?(s?bin|lib(32|64|exec)?|include|share)/|^/(usr/src/rustc[^/]*|rustc|rust/deps|nix/store)/"
              + "|/(\\.cargo/(registry|git)|\\.rustup|\\.conan2?|vcpkg_installed|_deps|site-packages"
              + "|node_modules)/|^\\[?vdso|^$");

  /** The parts of the standard libraries and of start-up that are compiled into a program. */
  private static final Pattern STANDARD =
      Pattern.compile(
          "^<?(&(mut )?)?(std|core|alloc|hashbrown|__gnu_cxx|__cxxabiv1)::|^__rust_"
              + "|^<[^:]* as (std|core|alloc)::");

  /** They begin every thread, or say that the stack could be followed no further. */
  private static final Set<String> UNTELLING =
      Set.of("unknown", "_start", "start_thread", "clone", "clone3", "__clone", "__clone3");

  private final Map<Symbol, Frame> frames = new HashMap<>();

  private final DebugSources sources;

  NativeFrames(RunContext context) {
    sources = new DebugSources(context);
  }

  /** It is empty if the time was the profiler's own. */
  List<Frame> stack(List<Symbol> symbols) {
    List<Frame> stack = new ArrayList<>();
    for (Symbol symbol : symbols) {
      if (AsyncProfiler.isItsOwn(symbol.owner())) {
        // Its hooks only pass the start of a thread, and the loading of a library, on.
        if (!symbol.name().matches("thread_start_wrapper|dlopen.*|pthread_(create|exit).*")) {
          return List.of();
        }
      } else if (!isUntelling(symbol.name())) {
        Frame frame = frame(symbol);
        if (!symbol.name().isEmpty()
            || stack.isEmpty()
            || !isPartOf(stack.get(stack.size() - 1), frame)) {
          stack.add(frame);
        }
      }
    }
    return stack.isEmpty() ? List.of(Frame.library("(unknown)", "")) : stack;
  }

  /** A library's code without symbols is best known by the function through which it is reached. */
  private static boolean isPartOf(Frame caller, Frame nameless) {
    return caller.equals(nameless)
        || (!caller.isOwn()
            && caller.file().equals(nameless.file())
            && !caller.name().equals("main"));
  }

  private static boolean isUntelling(String name) {
    return UNTELLING.contains(name)
        || name.startsWith("break_")
        || name.startsWith("__libc_start_");
  }

  Frame frame(Symbol symbol) {
    return frames.computeIfAbsent(symbol, this::describe);
  }

  private Frame describe(Symbol symbol) {
    String binary = symbol.owner();
    String name =
        symbol.name().isEmpty()
            ? Binaries.nameOf(binary) + NO_SYMBOLS
            : NativeNames.of(symbol.name());
    // A stub that jumps into a library is that library's.
    if (INSTALLED.matcher(binary).find()
        || STANDARD.matcher(name).find()
        || symbol.name().endsWith("@plt")) {
      return Frame.library(name, binary);
    }
    DebugSources.Source source =
        sources.of(binary, name).orElse(new DebugSources.Source(binary, 0));
    return INSTALLED.matcher(source.file()).find()
        ? Frame.library(name, source.file())
        : new Frame(name, source.file(), source.line(), Frame.Role.OWN);
  }
}
