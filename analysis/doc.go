// Package analysis has each of Auxo's commands as a function, from sources and options to a Result.
//
// A Result holds the numbers, the tables, the notes and the Methods paragraph. Nothing here prints, or writes to the
// folder of results: package report turns a Result into files. The command line calls these same functions, so a
// program that calls them gets the command's numbers. Zero options are the command's defaults.
//
// Every error can be read with curve.AsError, for its code and for the options that would settle it.
package analysis
