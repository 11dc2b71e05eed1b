/** Servers as contenders: pacing, timing and checking, which all protocols share. */
package dev.bakeoff.load;
