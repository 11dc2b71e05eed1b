/**
 * Everything that calls Linux's C library. {@link dev.bakeoff.process.linux.LinuxLauncher} measures
 * a trial's time, memory and I/O exactly, {@link dev.bakeoff.process.linux.Sentinel} kills the
 * trial if Bakeoff dies, and {@link dev.bakeoff.process.linux.Watchdog} is the process that owns a
 * service's processes.
 *
 * <p>It may not know what a process is for, and its native calls ({@code Libc}) are not visible
 * outside it.
 */
package dev.bakeoff.process.linux;
