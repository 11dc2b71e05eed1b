package dev.bakeoff.plan;

import static java.util.stream.Collectors.joining;

import dev.bakeoff.model.ContenderHeader;
import dev.bakeoff.text.BadInput;
import dev.bakeoff.text.Names;
import dev.bakeoff.text.Placeholders;
import dev.bakeoff.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Spreads templates (commands or URLs) and parameters over cases. With one template its expansions
 * are the contenders; with several, each combination is a case.
 */
public final class Grid {
  private Grid() {}

  /**
   * One template under one combination of parameters.
   *
   * @param template its index among the templates
   * @param position its index among all the expansions, as hyperfine counts commands
   */
  public record Cell(int template, int position, ContenderHeader header) {
    public String fill(String text) {
      return Placeholders.fill(text, header.parameters());
    }
  }

  /** The cells of one case. */
  public record Row(Map<String, String> parameters, List<Cell> cells) {
    public CaseSpec heat(Function<Cell, ContenderSpec> entryOf) {
      return new CaseSpec(parameters, cells.stream().map(entryOf).toList(), List.of());
    }

    /** Puts a cell in front, as the baseline. */
    public Row ledBy(Cell baseline) {
      return distinct(parameters, Stream.concat(Stream.of(baseline), cells.stream()).toList());
    }
  }

  public static List<Row> of(
      List<String> templates, List<String> names, List<Map<String, String>> combinations) {
    int total = templates.size() * combinations.size();
    if (names.size() > templates.size() && names.size() != total) {
      throw new BadInput(
          "--name is given " + names.size() + " times for " + Words.count(total, "contender"));
    }
    List<Cell> cells = new ArrayList<>();
    for (Map<String, String> parameters : combinations) {
      for (int template = 0; template < templates.size(); template++) {
        int nameIndex = names.size() == total ? cells.size() : template;
        String pattern = nameIndex < names.size() ? names.get(nameIndex) : templates.get(template);
        String name = Placeholders.fill(pattern, parameters);
        if (templates.size() == 1 && nameIndex >= names.size()) {
          name += unmentioned(pattern, parameters);
        }
        cells.add(
            new Cell(
                template,
                cells.size(),
                new ContenderHeader(
                    name, Placeholders.fill(templates.get(template), parameters), parameters)));
      }
    }
    if (templates.size() == 1) {
      return List.of(distinct(Map.of(), cells));
    }
    List<Row> rows = new ArrayList<>();
    for (int i = 0; i < combinations.size(); i++) {
      rows.add(
          distinct(
              combinations.get(i),
              cells.subList(i * templates.size(), (i + 1) * templates.size())));
    }
    return rows;
  }

  /** Parameters that only a hook uses still have to tell the contenders apart. */
  private static String unmentioned(String template, Map<String, String> parameters) {
    String rest =
        parameters.entrySet().stream()
            .filter(entry -> !template.contains("{" + entry.getKey() + "}"))
            .map(entry -> entry.getKey() + " = " + entry.getValue())
            .collect(joining(", "));
    return rest.isEmpty() ? "" : " (" + rest + ")";
  }

  private static Row distinct(Map<String, String> parameters, List<Cell> cells) {
    List<String> names = Names.distinct(cells.stream().map(cell -> cell.header().name()).toList());
    List<Cell> renamed = new ArrayList<>();
    for (Cell cell : cells) {
      renamed.add(
          new Cell(
              cell.template(),
              cell.position(),
              new ContenderHeader(
                  names.get(renamed.size()), cell.header().subject(), cell.header().parameters())));
    }
    return new Row(parameters, renamed);
  }
}
