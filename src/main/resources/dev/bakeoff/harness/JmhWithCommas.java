import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** JMH's main class, except that a parameter's value is not split at its commas. */
final class JmhWithCommas {
  private JmhWithCommas() {}

  public static void main(String[] arguments) throws Exception {
    OptionsBuilder options = new OptionsBuilder();
    List<String> others = new ArrayList<>();
    for (String word : arguments) {
      if (word.startsWith("-p=")) {
        String[] parts = word.split("=", 3);
        options.param(parts[1], parts[2]);
      } else {
        others.add(word);
      }
    }
    options.parent(new CommandLineOptions(others.toArray(new String[0])));
    new Runner(options.build()).run();
  }
}
