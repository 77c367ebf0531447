package code

// The causes that arise in reading exports, tables and layouts.
const (
	// OneReading lists the curves that were read only once.
	OneReading Code = "one_reading"
)
