/** Turns an analysis into text, tables and files. Nothing here knows how trials were made. */
package dev.bakeoff.report;
