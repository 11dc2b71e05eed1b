package dev.bakeoff.engine;

import dev.bakeoff.model.Question;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A study ready to run.
 *
 * @param tools the versions of what is measured with
 * @param inputs by name, the files whose hashes the journal keeps
 * @param watchMachine whether other work on the machine is a disturbance, as a server's is not
 */
public record Plan(
    Question question,
    List<Case> cases,
    StoppingRule rule,
    Map<String, String> tools,
    Map<String, Path> inputs,
    boolean watchMachine) {}
