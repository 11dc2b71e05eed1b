// This file joins the standard library in a probe's build only (see GoDigest). Package os imports
// this package, so the logger is in place before any code can open a file.

package testlog

import "runtime"

type bakeoffLogger struct{}

func init() {
	SetLogger(bakeoffLogger{})
	bakeoffTell("start")
}

// The line is written in one piece, so that the suite's own output cannot split it.
func bakeoffTell(event string) { print("\nbakeoff-probe " + event + "\n") }

func (bakeoffLogger) Getenv(string)       {}
func (bakeoffLogger) Stat(file string)    { bakeoffTell("stat " + file) }
func (bakeoffLogger) Chdir(folder string) { bakeoffTell("chdir " + folder) }

// Go reports the start of a program as the opening of its file.
func (bakeoffLogger) Open(file string) {
	callers := make([]uintptr, 4)
	frames := runtime.CallersFrames(callers[:runtime.Callers(2, callers)])
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Function == "os.StartProcess" {
			bakeoffTell("child")
		}
	}
	bakeoffTell("open " + file)
}
