package dev.bakeoff.plan;

import java.util.Map;
import java.util.Stack;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Makes a flag take its value only after {@code =}, so that it never swallows a command. */
public final class OptionalValue implements CommandLine.IParameterPreprocessor {
  @Override
  @SuppressWarnings("JdkObsolete") // picocli's signature.
  public boolean preprocess(
      Stack<String> args, CommandSpec command, ArgSpec flag, Map<String, Object> info) {
    if (!"=".equals(info.get("separator"))) {
      args.push(((OptionSpec) flag).fallbackValue());
    }
    return false;
  }
}
