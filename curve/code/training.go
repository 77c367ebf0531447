package code

// The causes that arise in preparing curves for a model.
const (
	// TooLittleToLearn is a set with too few samples, or too few readings that they share, to train on.
	TooLittleToLearn Code = "too_little_to_learn"
	// IdenticalCurves is a set whose curves are all the same on the chosen scale.
	IdenticalCurves Code = "identical_curves"
	// ModelInput states the scale and the times at which a model takes its curves.
	ModelInput Code = "model_input"
	// CutToSharedTimes lists the curves whose early end shortened all the others.
	CutToSharedTimes Code = "cut_to_shared_times"
	// ChannelNotLearnt is a channel that was left out, since under half of the samples have it.
	ChannelNotLearnt Code = "channel_not_learnt"
	// BlanksNotLearnt lists the blanks, which no model takes.
	BlanksNotLearnt Code = "blanks_not_learnt"
	// NoLabel concerns samples that have no value in the label's column.
	NoLabel Code = "no_label"
	// DominantSample is a sample that alone holds much of the variance between the curves.
	DominantSample Code = "dominant_sample"
	// FlaggedForModel lists the samples that have one of a model's flags, such as a gap or a spike.
	FlaggedForModel Code = "flagged_for_model"
	// WellsJoined says which wells were joined across conditions into one sample.
	WellsJoined Code = "wells_joined"
	// CannotJoin is a layout that does not say which wells to join across conditions.
	CannotJoin Code = "cannot_join"
	// ConditionNotJoined lists the wells that were left out, since their condition is not one of those joined.
	ConditionNotJoined Code = "condition_not_joined"
)

// The causes that arise in choosing which samples to hold out.
const (
	// UnclearGroups is a layout that leaves open which column names the biological unit.
	UnclearGroups Code = "unclear_groups"
	// TooFewGroups is a set or a class that has one group, so that none can be held out.
	TooFewGroups Code = "too_few_groups"
	// NoIsolateColumn warns that no column names the isolate, so that its wells may lie on both sides of a split.
	NoIsolateColumn Code = "no_isolate_column"
	// UngroupedSamples lists the samples that have no value in the column whose groups are held out.
	UngroupedSamples Code = "ungrouped_samples"
	// LeakySplit warns of a split that parts replicates, or may do so, which inflates the scores.
	LeakySplit Code = "leaky_split"
	// LabelFollowsBatch warns that the label is confounded with a plate, a day or another batch.
	LabelFollowsBatch Code = "label_follows_batch"
)

// The causes that arise in loading a model, and in applying it.
const (
	// WrongModelFile is a file that is not a model, or is one of another kind.
	WrongModelFile Code = "wrong_model_file"
	// DamagedModel is a model file whose content is not as it was written.
	DamagedModel Code = "damaged_model"
	// NewerModel is a model file in a format that only a later release reads.
	NewerModel Code = "newer_model"
	// OutsideDomain is a set whose curves are all too short, too sparse or too incomplete for a model.
	OutsideDomain Code = "outside_domain"
	// ModelNeedsBlanks is a set without blanks, given to a model that was trained with them subtracted.
	ModelNeedsBlanks Code = "model_needs_blanks"
	// ChannelSubstituted says that a channel was taken for the model's, which has another name.
	ChannelSubstituted Code = "channel_substituted"
	// PlateDiffers warns that a plate's curves are on another scale than a model's training curves, or shifted in time.
	PlateDiffers Code = "plate_differs"
	// ReaderUnclear warns that a plate's classes depend on whether it was read as a model's training curves were.
	ReaderUnclear Code = "reader_unclear"
	// SparserThanTraining warns that curves were read less often than those that a model was scored on.
	SparserThanTraining Code = "sparser_than_training"
	// SolutionDiverges is a system of differential equations that the solver cannot follow.
	SolutionDiverges Code = "solution_diverges"
)
