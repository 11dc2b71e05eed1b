package dev.bakeoff.model;

import java.util.Map;

/**
 * A contender as a journal's header describes it.
 *
 * @param subject the command, codec or URL
 */
public record ContenderHeader(String name, String subject, Map<String, String> parameters) {}
