/** One small driver for each protocol. */
package dev.bakeoff.load.driver;
