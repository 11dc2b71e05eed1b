package dev.bakeoff.study;

import dev.bakeoff.io.FileChecks;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.io.YamlErrors;
import dev.bakeoff.plan.Place;
import dev.bakeoff.plan.ValueTypes;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Spelling;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A value in a study file, with its key and line for messages. Every scalar is text as written. */
record Item(Path file, String key, int line, Node node) {
  private static final int LARGEST_BYTES = 1 << 20;

  static Item load(Path file) {
    FileChecks.requireReadable("the study", file);
    LoaderOptions options = new LoaderOptions();
    options.setMergeOnCompose(true);
    options.setMaxAliasesForCollections(Integer.MAX_VALUE);
    try {
      TextFile text = new TextFile(file, null);
      if (text.exceeds(LARGEST_BYTES)) {
        throw new BadInput(file + " is over the limit of 1 MiB for a study file");
      }
      String yaml = text.read();
      try {
        AliasLimit.check(file, new Yaml(options).parse(new StringReader(yaml)));
        Node root = new Yaml(options).compose(new StringReader(yaml));
        if (root == null) {
          throw new BadInput(file + ":1: the file is empty; bakeoff init prints a starter");
        }
        return new Item(file, "the study", 1, root);
      } catch (MarkedYAMLException e) {
        throw new BadInput(
            file
                + ":"
                + (e.getProblemMark().getLine() + 1)
                + ": "
                + YamlErrors.hiddenCause(e)
                    .orElse(
                        e.getProblem()
                            + " (a value that starts with { or holds \": \" needs quotes)"));
      } catch (YAMLException e) {
        throw new BadInput(file + ": " + e.getMessage());
      }
    } catch (IOException e) {
      throw BadInput.cannot("read " + file, e);
    }
  }

  Place place() {
    return Place.in(file, line);
  }

  Item namedByItsText() {
    return new Item(file, text().strip(), line, node);
  }

  BadInput error(String message) {
    return place().error(message);
  }

  /** Reads the text as something, and puts the place before any complaint. */
  <T> T as(Function<String, T> reader) {
    String text = text();
    try {
      return reader.apply(text);
    } catch (BadInput e) {
      throw error(key + ": " + e.getMessage());
    }
  }

  boolean isMapping() {
    return node instanceof MappingNode && bareBraces().isEmpty();
  }

  boolean isList() {
    return node instanceof SequenceNode;
  }

  /** Whether its key has nothing after it. */
  boolean isEmpty() {
    return isNothing(node);
  }

  /** YAML takes an unquoted {@code {clients}} for a mapping. */
  private Optional<String> bareBraces() {
    return node instanceof MappingNode mapping
            && mapping.getValue().size() == 1
            && mapping.getFlowStyle() == org.yaml.snakeyaml.DumperOptions.FlowStyle.FLOW
            && isNothing(mapping.getValue().get(0).getValueNode())
            && mapping.getValue().get(0).getKeyNode() instanceof ScalarNode name
        ? Optional.of("{" + name.getValue() + "}")
        : Optional.empty();
  }

  private static boolean isNothing(Node node) {
    return node instanceof ScalarNode scalar && scalar.isPlain() && scalar.getValue().isEmpty();
  }

  String text() {
    if (isNothing(node)) {
      throw error("\"" + key + "\" has no value");
    }
    return node instanceof ScalarNode scalar
        ? scalar.getValue()
        : bareBraces()
            .orElseThrow(
                () ->
                    error(
                        "\""
                            + key
                            + "\" must be one value; quote it if it holds \": \" or starts with a"
                            + " bracket"));
  }

  boolean isTrue() {
    return ValueTypes.truth(text())
        .orElseThrow(() -> error(key + ": '" + text() + "' is not true or false"));
  }

  /** A list's items, or this value alone. */
  List<Item> items() {
    return node instanceof SequenceNode list
        ? list.getValue().stream()
            .map(item -> new Item(file, key, item.getStartMark().getLine() + 1, item))
            .toList()
        : List.of(this);
  }

  List<String> texts() {
    return items().stream().map(Item::text).toList();
  }

  Map<String, Item> members() {
    if (!(node instanceof MappingNode) && !isNothing(node)) {
      throw error("\"" + key + "\" must be a mapping of keys to values");
    }
    Map<String, Item> members = new LinkedHashMap<>();
    for (NodeTuple pair :
        node instanceof MappingNode mapping ? mapping.getValue() : List.<NodeTuple>of()) {
      int keyLine = pair.getKeyNode().getStartMark().getLine() + 1;
      Item member =
          new Item(
              file,
              new Item(file, "a key", keyLine, pair.getKeyNode()).text(),
              keyLine,
              pair.getValueNode());
      if (members.put(member.key, member) != null) {
        throw member.error("\"" + member.key + "\" is given twice in " + key);
      }
    }
    return members;
  }

  Map<String, Item> members(Collection<String> allowed) {
    Map<String, Item> members = members();
    for (Item member : members.values()) {
      if (!allowed.contains(member.key)) {
        throw member.error(
            "unknown key \""
                + member.key
                + "\" in "
                + key
                + "."
                + Spelling.didYouMean(member.key, allowed));
      }
    }
    return members;
  }

  /** This value if it is a scalar, else all the scalars within it. */
  Stream<Item> scalars(int depth) {
    if (depth > 10) {
      throw error("\"" + key + "\" is nested too deeply");
    }
    if (node instanceof SequenceNode || isMapping()) {
      return (isMapping() ? members().values() : items())
          .stream().flatMap(item -> item.scalars(depth + 1));
    }
    return isNothing(node) ? Stream.empty() : Stream.of(this);
  }
}
