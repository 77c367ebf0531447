package code

// The causes that arise in removing the background.
const (
	// BlanksSubtracted says that the median of a plate's or a medium's blanks was the background.
	BlanksSubtracted Code = "blanks_subtracted"
	// BackgroundGiven says that the background was the one that the options asked for.
	BackgroundGiven Code = "background_given"
	// BackgroundEstimated says that the background came from the wells' first readings, for lack of blanks.
	BackgroundEstimated Code = "background_estimated"
	// NothingSubtracted says that there were no blanks, and that the readings were used as they are.
	NothingSubtracted Code = "nothing_subtracted"
	// FirstReadingsSubtracted says that each well's first reading was its background, on a plate without curves.
	FirstReadingsSubtracted Code = "first_readings_subtracted"
	// FlatWellsAsBlanks says that wells which stayed flat, or the clearest of an endpoint plate, stood in for blanks.
	FlatWellsAsBlanks Code = "flat_wells_as_blanks"
	// BlankGrew names the blanks that grew, and were left out of the background.
	BlankGrew Code = "blank_grew"
	// BlanksDiffer is blanks that lie at different levels, which no layout column explains.
	BlanksDiffer Code = "blanks_differ"
	// BlankMissing is a medium or a plate that has no blank of its own, and needs one.
	BlankMissing Code = "blank_missing"
	// InoculumContradicted is a given inoculum that the blanks and the first readings do not bear out.
	InoculumContradicted Code = "inoculum_contradicted"
	// BadWindow is a limit of a rate's window, in the layout, that is no time or is out of order.
	BadWindow Code = "bad_window"
	// NoNegative is a reporter, or one of its plates, without the unlabelled cells that show the cells' own signal.
	NoNegative Code = "no_negative"
	// ReporterMethod says what was subtracted from a reporter, and when its level was taken.
	ReporterMethod Code = "reporter_method"
	// NotADensity is a fluorescence or a luminescence that got no growth rate, or was to be divided by.
	NotADensity Code = "not_a_density"
	// BadCalibration is a table from which no calibration can be made.
	BadCalibration Code = "bad_calibration"
	// Calibrated says how the readings were corrected for the reader's saturation.
	Calibrated Code = "calibrated"
	// PastCalibration names the wells with readings above those that the calibration covers.
	PastCalibration Code = "past_calibration"
	// DriftRemoved says how fast the wells drifted, which was subtracted.
	DriftRemoved Code = "drift_removed"
)

// The causes that arise in comparing cultures.
const (
	// NeedsCurves is an analysis or an option that needs growth curves, for a plate that was read too seldom.
	NeedsCurves Code = "needs_curves"
	// UnequalRuns is curves that were read for different lengths of time, where that sways the result.
	UnequalRuns Code = "unequal_runs"
	// ControlMissing is a well, or a whole experiment, that has no control to be compared with.
	ControlMissing Code = "control_missing"
	// PositionMissing is a curve whose place on the plate is needed, and not known.
	PositionMissing Code = "position_missing"
	// UnreadableDose is a layout cell that is no dose, or doses in units that do not convert into one another.
	UnreadableDose Code = "unreadable_dose"
	// WellsInNoSeries names the wells that lack a dose or readings.
	WellsInNoSeries Code = "wells_in_no_series"
	// KindOfAgent says that the doses were taken to be of a nutrient, an inducer or a phage.
	KindOfAgent Code = "kind_of_agent"
	// SingleWells says what the error of a screen's unreplicated conditions was judged by.
	SingleWells Code = "single_wells"
	// NoDoseSeries is a design in which no condition has two doses above 0.
	NoDoseSeries Code = "no_dose_series"
)

// The causes that arise in clustering.
const (
	// NothingToCluster is too few curves, or curves that are all alike.
	NothingToCluster Code = "nothing_to_cluster"
	// ClusterSettings says how the curves were compared, or how α or the number of clusters was chosen.
	ClusterSettings Code = "cluster_settings"
	// TooShortToCluster names the curves that were left out for having too few points.
	TooShortToCluster Code = "too_short_to_cluster"
	// ClusteredWithGaps names the curves that were clustered though some of their readings are missing.
	ClusteredWithGaps Code = "clustered_with_gaps"
	// ClusteredWithoutLabel names the curves that count in no score, for lack of a label.
	ClusteredWithoutLabel Code = "clustered_without_label"
	// LabelCannotScore is a label with a single value, or with a different one for every curve.
	LabelCannotScore Code = "label_cannot_score"
	// TunedOnLabel says that the label chose the clusters, so that their agreement with it is optimistic.
	TunedOnLabel Code = "tuned_on_label"
	// ClustersHangOnAlpha is clusters that most other values of α do not give.
	ClustersHangOnAlpha Code = "clusters_hang_on_alpha"
	// UnstableClusters is clusters that do not recur under resampling, or that have too few curves to tell.
	UnstableClusters Code = "unstable_clusters"
)
