package dev.bakeoff.service;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Where services run: in the study's folder, or in a revision's checkout.
 *
 * @param paths makes the paths in a text lead to this site
 * @param environment completes a service's own variables for this site
 * @param isRevision whether it needs scratch folders that no other site has
 */
public record Site(
    Path directory,
    UnaryOperator<String> paths,
    UnaryOperator<Map<String, String>> environment,
    boolean isRevision) {
  public static Site of(Path directory) {
    return new Site(directory, UnaryOperator.identity(), UnaryOperator.identity(), false);
  }

  /** The service with the variables and the templates of this site. */
  Service adapt(Service service) {
    Map<String, String> templates = new LinkedHashMap<>(service.templates());
    templates.replaceAll((name, source) -> paths.apply(source));
    return new Service(
        service.name(),
        service.start(),
        environment.apply(service.environment()),
        service.ready(),
        templates,
        service.parameters(),
        service.user(),
        service.cpus(),
        service.stopSignal(),
        service.stopTimeout(),
        service.readyTimeout(),
        service.keep());
  }
}
