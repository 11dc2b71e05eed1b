package dev.bakeoff.report.block;

import java.util.List;

/** The blocks of a run's web page, with what the page's frame shows. */
public record Page(String title, String date, List<Block> blocks) {}
