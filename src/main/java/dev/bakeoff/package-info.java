/** Holds only {@code Main}, which joins the command line to the reader of study files. */
package dev.bakeoff;
