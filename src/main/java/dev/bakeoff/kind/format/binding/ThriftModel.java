package dev.bakeoff.kind.format.binding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.bakeoff.text.BadInput;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/**
 * The structs and enums of a Thrift file and its includes, from the XML that the compiler makes of
 * them. Names are as the file itself would write them: {@code Order}, or {@code common.Money}.
 */
final class ThriftModel {
  private final Path source;
  private final String mainModule;
  private final Map<String, Element> declarations = new LinkedHashMap<>();
  private final Map<String, Struct> structs = new LinkedHashMap<>();
  private final Set<String> used = new HashSet<>();

  /** The type of a field or an item, with any typedef resolved. */
  sealed interface Shape {}

  /** One such as {@code i32} or {@code binary}. */
  record Base(String name) implements Shape {}

  record Items(Shape item, boolean isSet) implements Shape {}

  record Entries(Shape key, Shape value) implements Shape {}

  record Symbols(String name, Map<String, Long> numbers) implements Shape {}

  /** A struct, by its name, since it may hold itself. */
  record Named(String name) implements Shape {}

  /** The fields are in the order of their ids. */
  record Struct(String name, boolean isUnion, List<Member> fields) {}

  /** {@code preset} is the default as data would spell it, or null. */
  record Member(
      String name,
      int id,
      Shape shape,
      boolean required,
      boolean optional,
      @Nullable Object preset) {}

  /** {@code source} is the user's file, for messages. */
  ThriftModel(Path xml, Path source) throws IOException {
    this.source = source;
    List<Element> modules = children(read(xml), "document");
    mainModule = modules.get(0).getAttribute("name");
    for (Element module : modules) {
      for (Element each : children(module, "struct", "union", "exception", "enum", "typedef")) {
        declarations.put(name(module.getAttribute("name"), each.getAttribute("name")), each);
      }
    }
    declarations.forEach(
        (name, declared) -> {
          if (isStruct(declared)) {
            List<Member> fields =
                children(declared, "field").stream()
                    .map(field -> member(field, name))
                    .sorted(Comparator.comparingInt(Member::id))
                    .toList();
            structs.put(name, new Struct(name, declared.getTagName().equals("union"), fields));
          }
        });
  }

  private Element read(Path xml) throws IOException {
    try {
      DocumentBuilderFactory parsers = DocumentBuilderFactory.newInstance();
      parsers.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      // Comments are copied as they are, and what XML forbids in them must not stop the parser.
      String text =
          new String(Files.readAllBytes(xml), UTF_8).replaceAll("[\\p{Cntrl}&&[^\\t\\r\\n]]", " ");
      return parsers
          .newDocumentBuilder()
          .parse(new InputSource(new StringReader(text)))
          .getDocumentElement();
    } catch (ParserConfigurationException | SAXException e) {
      throw new BadInput(source + ": cannot read what thrift made of it: " + e.getMessage());
    }
  }

  Collection<String> structNames() {
    return structs.keySet();
  }

  /** The file's own structs that no other holds. Exceptions are never meant as the message. */
  List<String> unusedStructNames() {
    return structs.keySet().stream()
        .filter(
            name ->
                !name.contains(".")
                    && !used.contains(name)
                    && !declared(name).getTagName().equals("exception"))
        .toList();
  }

  Struct struct(String name) {
    return requireNonNull(structs.get(name));
  }

  /** The name of the class that is generated for a struct or an enum. */
  String className(String name, SchemaUse.Code code) {
    Element module = (Element) declared(name).getParentNode();
    Map<String, String> spaces = new HashMap<>();
    children(module, "namespace")
        .forEach(space -> spaces.put(space.getAttribute("name"), space.getAttribute("value")));
    String simple = declared(name).getAttribute("name");
    String space =
        spaces.getOrDefault(
            code == SchemaUse.Code.PYTHON ? "py" : "java", spaces.getOrDefault("*", ""));
    if (code == SchemaUse.Code.PYTHON) {
      return (space.isEmpty() ? module.getAttribute("name") : space) + ".ttypes." + simple;
    }
    return space.isEmpty() ? simple : space + "." + simple;
  }

  private Element declared(String name) {
    return requireNonNull(declarations.get(name));
  }

  private String name(String module, String simple) {
    // A name that is used before it is declared keeps its module's prefix.
    return module.equals(mainModule) || simple.contains(".") ? simple : module + "." + simple;
  }

  private static boolean isStruct(Element declared) {
    return List.of("struct", "union", "exception").contains(declared.getTagName());
  }

  private Member member(Element field, String owner) {
    String requiredness = field.getAttribute("required");
    return new Member(
        field.getAttribute("name"),
        Integer.parseInt(field.getAttribute("field-id")),
        shape(field, owner),
        requiredness.equals("required"),
        requiredness.equals("optional"),
        children(field, "default").stream().map(ThriftModel::constant).findFirst().orElse(null));
  }

  private Shape shape(Element typed, String owner) {
    String type = typed.getAttribute("type");
    return switch (type) {
      case "list", "set" -> new Items(shape(child(typed, "elemType"), owner), type.equals("set"));
      case "map" ->
          new Entries(
              shape(child(typed, "keyType"), owner), shape(child(typed, "valueType"), owner));
      case "id" ->
          resolve(name(typed.getAttribute("type-module"), typed.getAttribute("type-id")), owner);
      default -> new Base(type.equals("byte") ? "i8" : type);
    };
  }

  private Shape resolve(String name, String owner) {
    Element declared = declarations.get(name);
    if (declared == null) {
      // The compiler finds this out only when it writes code.
      throw new BadInput(
          SchemaLines.placeOf(source, name) + ": the type " + name + " is not defined");
    }
    if (isStruct(declared)) {
      if (!name.equals(owner)) {
        used.add(name);
      }
      return new Named(name);
    }
    if (declared.getTagName().equals("typedef")) {
      return shape(declared, owner);
    }
    Map<String, Long> numbers = new LinkedHashMap<>();
    children(declared, "member")
        .forEach(
            each ->
                numbers.put(each.getAttribute("name"), Long.valueOf(each.getAttribute("value"))));
    return new Symbols(name, numbers);
  }

  /** The constant inside this element. */
  private static Object constant(Element holder) {
    Element value = children(holder, "int", "double", "string", "list", "map").get(0);
    return switch (value.getTagName()) {
      case "int" -> Long.valueOf(value.getTextContent());
      case "double" -> Double.valueOf(value.getTextContent());
      case "list" -> children(value, "entry").stream().map(ThriftModel::constant).toList();
      case "map" -> {
        Map<String, Object> members = new LinkedHashMap<>();
        children(value, "entry")
            .forEach(
                entry ->
                    members.put(
                        constant(child(entry, "key")).toString(), constant(child(entry, "value"))));
        yield members;
      }
      default -> value.getTextContent();
    };
  }

  private static Element child(Element parent, String tag) {
    return children(parent, tag).get(0);
  }

  private static List<Element> children(Element parent, String... tags) {
    NodeList nodes = parent.getChildNodes();
    List<Element> found = new ArrayList<>();
    for (int i = 0; i < nodes.getLength(); i++) {
      if (nodes.item(i) instanceof Element each && List.of(tags).contains(each.getTagName())) {
        found.add(each);
      }
    }
    return found;
  }
}
