/** The JVM worker: a fresh process that holds the data and runs one codec on it. */
package dev.bakeoff.format.tasks;
