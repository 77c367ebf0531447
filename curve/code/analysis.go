package code

import "fmt"

// OfFlag returns the code of a note that lists the curves, series or samples with a flag.
// It is the flag's name as the tables write it, such as edge_effect.
func OfFlag(flag fmt.Stringer) Code { return Code(flag.String()) }

// The causes that arise in running a whole analysis.
const (
	// NoSuchFile is a path that names nothing, or a folder where a file is needed.
	NoSuchFile Code = "no_such_file"
	// SeveralFilesMatch is a pattern that matches several files, where only one can be used.
	SeveralFilesMatch Code = "several_files_match"
	// Unreadable is a file that the system would not open, as when its user lacks the permission.
	Unreadable Code = "unreadable"
	// DamagedTasks is saved tasks that failed their checksums, and were done again.
	DamagedTasks Code = "damaged_tasks"
	// CopiedFile is one file that was given twice, under any names.
	CopiedFile Code = "copied_file"
	// UnusedLayout is a workbook's sheet that looks like a layout, and was not given as one.
	UnusedLayout Code = "unused_layout"
	// EarlyReadingsDropped says that the readings before a given time were left out.
	EarlyReadingsDropped Code = "early_readings_dropped"
	// LateReadingsDropped says that the readings after a given time were left out.
	LateReadingsDropped Code = "late_readings_dropped"
	// SamplesNotSelected counts the samples that did not meet the user's conditions.
	SamplesNotSelected Code = "samples_not_selected"
	// CurvesThinned says that only one reading in each interval was kept.
	CurvesThinned Code = "curves_thinned"
	// OverflowsEmptied says that a converted table cannot tell readings past the detector's range from missing ones.
	OverflowsEmptied Code = "overflows_emptied"
	// NoCurveToMeasure is an experiment in which every curve has too few readings for traits.
	NoCurveToMeasure Code = "no_curve_to_measure"
	// RateMethod says how the growth rates were measured.
	RateMethod Code = "rate_method"
	// ReplicatesChosen says which wells counted as replicates, and which as independent repeats.
	ReplicatesChosen Code = "replicates_chosen"
	// NotCompared lists the conditions that have no control like them.
	NotCompared Code = "not_compared"
	// OnePlateOnly says that some P values compare only the wells of one plate.
	OnePlateOnly Code = "one_plate_only"
	// EndpointResponse says that plates with too few readings for curves were judged by their last reading.
	EndpointResponse Code = "endpoint_response"
	// GrowthThreshold says how far a well had to rise to count as grown.
	GrowthThreshold Code = "growth_threshold"
	// ClusteredChannel says which of several channels was clustered.
	ClusteredChannel Code = "clustered_channel"
	// NotClustered says that some or all of the curves are in no cluster.
	NotClustered Code = "not_clustered"
	// NotEmbedded says why an analysis has traits but no embedding.
	NotEmbedded Code = "not_embedded"
	// UnknownModelKind is a model file that a later Auxo wrote.
	UnknownModelKind Code = "unknown_model_kind"
	// StaleFiles lists what an earlier run left in the folder of results.
	StaleFiles Code = "stale_files"
	// StyleUnused says that a label or an order that was asked for is in no figure.
	StyleUnused Code = "style_unused"
	// StaleFilesRemoved lists the files of an earlier run that were removed from the folder of results.
	StaleFilesRemoved Code = "stale_files_removed"
	// FilesSetAside lists the earlier files that were moved to a folder of their own, in place of being lost.
	FilesSetAside Code = "files_set_aside"
)
