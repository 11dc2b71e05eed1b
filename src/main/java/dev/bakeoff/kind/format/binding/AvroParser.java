package dev.bakeoff.kind.format.binding;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.bakeoff.io.Json;
import dev.bakeoff.io.TextFile;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.avro.ParseContext;
import org.apache.avro.Schema;

/**
 * Parses an {@code .avsc} file with the files that define the types it names. Avro has no imports,
 * so each such type is looked for under {@code --avro-path}, and then beside the file.
 */
final class AvroParser {
  private static final long LARGEST_BYTES = 16 << 20;
  private static final Pattern UNDEFINED = Pattern.compile("Undefined schema: (\\S+)");

  private final Path file;
  private final List<String> searchPath;

  /** A file, parsed by itself. Its references to other files' types are not resolved. */
  private record Parsed(Path file, Schema top, Map<String, Schema> types) {
    boolean isAbout(String name) {
      return (top.isUnion() ? top.getTypes() : List.of(top))
          .stream().anyMatch(type -> type.getFullName().equals(name));
    }
  }

  AvroParser(Path file, List<String> searchPath) {
    this.file = file;
    this.searchPath = searchPath;
  }

  Schema parse() throws IOException {
    // A context cannot be used again after an error, so each attempt parses all that is known.
    List<Path> needed = new ArrayList<>();
    while (true) {
      ParseContext context = new ParseContext();
      for (Path other : needed) {
        parseInto(context, other);
      }
      Schema schema = parseInto(context, file);
      try {
        context.commit();
        // A default can be checked only now that its type, perhaps from another file, is known.
        return new Schema.Parser().parse(context.resolve(schema).toString());
      } catch (RuntimeException e) {
        Matcher undefined = UNDEFINED.matcher(String.valueOf(e.getMessage()));
        if (!undefined.matches()) {
          throw mistake(file, e);
        }
        String name = undefined.group(1);
        needed.add(
            0,
            fileDefining(name)
                .filter(found -> !needed.contains(found))
                .orElseThrow(() -> notFound(name)));
      }
    }
  }

  private BadInput notFound(String name) {
    return new BadInput(
        SchemaLines.placeOf(file, name)
            + ": the type "
            + name
            + " is not defined here, or in a valid .avsc file beside this one; give its file or"
            + " folder with --avro-path");
  }

  private Optional<Path> fileDefining(String name) {
    return searchPath.stream()
        .flatMap(place -> fileDefining(name, Path.of(place), Integer.MAX_VALUE).stream())
        .findFirst()
        .or(() -> fileDefining(name, requireNonNullElse(file.getParent(), Path.of(".")), 1));
  }

  /** A file that is about the type comes before one that only has a copy inside another type. */
  private static Optional<Path> fileDefining(String name, Path place, int depth) {
    List<Parsed> defining =
        schemasIn(place, depth).stream().filter(each -> each.types.containsKey(name)).toList();
    List<Parsed> about = defining.stream().filter(each -> each.isAbout(name)).toList();
    List<Path> found = (about.isEmpty() ? defining : about).stream().map(Parsed::file).toList();
    if (found.size() > 1) {
      throw new BadInput(
          found.get(0)
              + " and "
              + found.get(1)
              + " both define "
              + name
              + "; give the right file with --avro-path");
    }
    return found.stream().findFirst();
  }

  private static List<Parsed> schemasIn(Path place, int depth) {
    List<Parsed> schemas = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(place, depth, FileVisitOption.FOLLOW_LINKS)) {
      for (Path path : paths.filter(each -> each.toString().endsWith(".avsc")).sorted().toList()) {
        try {
          ParseContext context = new ParseContext();
          schemas.add(new Parsed(path, parseInto(context, path), context.typesByName()));
        } catch (BadInput | IOException e) {
          // A broken file that has nothing to do with this schema must not stop the study.
          if (path.equals(place)) {
            throw e;
          }
        }
      }
    } catch (IOException e) {
      throw BadInput.cannot("read " + place, e);
    } catch (UncheckedIOException e) {
      throw BadInput.cannot("read " + place, requireNonNull(e.getCause()));
    }
    return schemas;
  }

  private static Schema parseInto(ParseContext context, Path file) throws IOException {
    TextFile text = new TextFile(file, null);
    if (text.exceeds(LARGEST_BYTES)) {
      throw new BadInput(file + " is over the limit of 16 MiB for a schema");
    }
    String schema = text.read();
    try {
      return new Schema.Parser(context).setValidateDefaults(false).parseInternal(schema);
    } catch (RuntimeException e) {
      throw mistake(file, e);
    }
  }

  private static BadInput mistake(Path file, RuntimeException e) {
    if (e.getCause() instanceof JsonProcessingException syntax && syntax.getLocation() != null) {
      JsonLocation where = syntax.getLocation();
      return new BadInput(
          file
              + ":"
              + where.getLineNr()
              + ":"
              + where.getColumnNr()
              + ": "
              + Json.describe(syntax));
    }
    // Avro gives no line, but its complaints end with the name at fault, or quote its "name".
    String complaint = Text.cut(String.valueOf(e.getMessage()).replaceAll("\\s+", " "), 300);
    Matcher name =
        Pattern.compile("field (\\w+)|\"name\":\"([^\"]+)|(\\w+)\\W*$").matcher(complaint);
    String word =
        name.find()
            ? requireNonNullElse(
                name.group(1), requireNonNullElse(name.group(2), String.valueOf(name.group(3))))
            : complaint;
    return new BadInput(SchemaLines.placeOf(file, word) + ": " + complaint);
  }
}
