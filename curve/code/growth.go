package code

// The causes that arise in measuring growth, and in comparing cultures.
const (
	// BlanksSubtracted says that the median of a plate's or a medium's blanks was the background.
	BlanksSubtracted Code = "blanks_subtracted"
)
