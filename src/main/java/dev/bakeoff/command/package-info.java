/** Commands as contenders. */
package dev.bakeoff.command;
